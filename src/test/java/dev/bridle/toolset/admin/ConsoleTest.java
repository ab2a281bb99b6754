package dev.bridle.toolset.admin;

import static dev.bridle.toolset.admin.Deployment.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Agent;
import dev.bridle.testing.TestDriver;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The console as a person uses it, while an agent works. */
class ConsoleTest {
  private final Deployment server = Deployment.shared();
  private final Person person = new Person(driver());
  private final String name = "shop-" + UUID.randomUUID().toString().substring(30);

  TestDriver driver() {
    return TestDriver.HEADLESS_SHELL;
  }

  @AfterEach
  void leave() {
    person.close();
    server.tool(name, "session", "action", "forget");
  }

  private Person at(String screen) {
    return person.opens(server.url("/dashboard/" + screen)).signsIn(TOKEN);
  }

  @Test
  void signsInSeesAWorkspaceAppearAndEndsIt() {
    person
        .opens(server.url(""))
        .does(
            """
            fill target: label=Token, value: wrong, submit: true
            expect text: That is not this server’s token
            """)
        .audit("sign-in")
        .signsIn(TOKEN);
    server.lookUp(name);
    person
        .does("expect text: %s, target: 'css=a[href$=%s]'".formatted(Deployment.TITLE, name))
        .audit("workspaces")
        .does(
            """
            click target: text=%s
            click target: button "End"
            """
                .formatted(name))
        .audit("end")
        .does(
            """
            click target: button "End browser"
            expect text: Closed
            navigate url: reload
            expect text: Last page
            click target: button "Sign out"
            expect target: label=Token
            """);
    assertThat(server.row(name).path("live").asBoolean()).isFalse();
    assertThat(person.asks("sessionStorage.length + localStorage.length").asInt()).isZero();
  }

  @Test
  void savesARangeOfTheTimelineAsAFlowAndRunsIt() {
    server.lookUp(name);
    server.tool(name, "screenshot");
    server.send("POST", "/v1/click?workspace=" + name, "target", "text=Refund", "timeout_ms", 300);
    at("workspaces/" + name + "/timeline")
        .does(
            """
            expect text: A17 has shipped <marquee>
            click target: 'checkbox "Step 1: navigate"'
            click target: 'checkbox "Step 3: click"'
            expect text: 3 steps selected
            """)
        .audit("timeline")
        .does(
            """
            click target: button "Save as flow"
            fill target: label=Name, value: order-status
            fill target: label=Parameters, value: order = A17
            click target: button "Save flow"
            click target: button "Run"
            fill target: textbox "order", value: B22, submit: true
            expect text: Passed
            """)
        .audit("flow-report");
    assertThat(server.tool(name, "read").path("text").asString()).contains("B22 has shipped");
  }

  @Test
  void showsAReplyThatCameAfterTheNextRequestHadLeft() {
    server.lookUp(name);
    Agent browser = at("workspaces/" + name + "/flows").agent();
    browser.call(
        "evaluate",
        "script",
        """
        const real = fetch;
        window.held = [];
        window.fetch = (url, options) => url.endsWith('/files')
          ? new Promise(answer => held.push(() => answer(real(url, options)))) : real(url, options);
        return true;
        """);
    browser.call("click", "target", "css=a[href$='/files']");
    browser.call("expect", "script", "held.length > 0");
    server.tool(name, "screenshot");
    browser.call("expect", "script", "held.length > 1");
    browser.call("evaluate", "script", "held[0]()");
    browser.call("expect", "text", "No page has sent a file");
  }

  @Test
  void writesAFlowSeesItsProblemsAndMovesIt() {
    server.tool(name, "session");
    at("workspaces/" + name + "/flows")
        .does(
            """
            click target: button "New flow"
            fill target: label=Name, value: %s, submit: true
            fill target: label=Flow as YAML, value: "steps:\\n  - tool: klick\\n"
            click target: button "Save"
            expect text: step 1
            expect text: "2", target: css=.faulty
            """
                .formatted(name))
        .audit("flow-problems")
        .does(
            """
            fill target: label=Flow as YAML, value: "steps: [{tool: evaluate, args: {script: nothing.there}}]"
            click target: button "Run"
            expect text: SCRIPT_ERROR
            click target: button "Move"
            press key: Enter
            expect text: Shared
            click target: button "Delete flow"
            click target: button "Delete"
            expect text: No flows yet
            """);
    assertThat(server.send("GET", "/admin/workspaces/global/flows/" + name).statusCode())
        .isEqualTo(404);
  }

  @Test
  void viewsKeepsAndClearsFilesOnAPhone() {
    server.tool(name, "navigate", "url", server.site.url("shop"));
    server.tool(name, "click", "target", "link \"Export\"");
    String shot = server.tool(name, "screenshot").at("/file/uri").asString().replaceAll(".*/", "");
    person
        .agent()
        .call(
            "session",
            "action",
            "set",
            "width",
            375,
            "height",
            700,
            "options",
            Map.of("color_scheme", "dark"));
    at("workspaces/" + name + "/files")
        .does(
            """
            click target: button "View orders.csv"
            expect text: "A17,Shipped"
            press key: Escape
            expect target: button "View orders.csv", state: focused
            click target: button "View %s"
            expect script: "document.querySelector('dialog img').naturalWidth > 0"
            """
                .formatted(shot))
        .audit("lightbox-phone")
        .does(
            """
            click target: button "Close"
            click target: button "Keep orders.csv"
            expect target: button "Delete orders.csv"
            """)
        .audit("files-phone")
        .does(
            """
            click target: button "Clear screenshots"
            click target: button "Delete all"
            expect text: None has been taken
            """);
    assertThat(server.row(name).path("counts").toString())
        .contains("\"files\":1", "\"screenshots\":0");
  }

  @Test
  void capturesTheConsoleAndTheNetworkAndForgetsASite() {
    server.tool(name, "navigate", "url", server.site.url("shop"));
    at("workspaces/" + name + "/console")
        .does("click target: button \"Start capturing\"\nexpect text: No messages");
    server.lookUp(name);
    person
        .does("expect text: Looking up " + Person.MARKUP)
        .audit("console")
        .does(
            """
            click target: link "Network"
            expect text: /gone
            """)
        .audit("network")
        .does(
            """
            click target: text=/stock
            click target: button "Read the body"
            expect text: '{"left":"<marquee>'
            """)
        .audit("request")
        .does(
            """
            press key: Escape
            click target: button "Failed"
            expect gone: /stock
            click target: link "History"
            expect text: Sites visited
            """)
        .audit("history")
        .does(
            """
            click target: link "Site data"
            click target: button "127.0.0.1"
            expect text: localStorage of
            """)
        .audit("site")
        .does(
            """
            press key: Escape
            click target: button "Forget 127.0.0.1"
            click target: button "Forget"
            expect text: No site data
            """);
    assertThat(
            server
                .tool(name, "evaluate", "script", "document.cookie + localStorage.length")
                .path("result")
                .asString())
        .isEqualTo("0");
  }

  @Test
  void showsSecretsSettingsAndTheGrid() {
    at("secrets").does("expect text: The shop's back office").audit("secrets");
    person
        .does(
            """
            click target: link "Settings"
            click target: button "Changed"
            expect text: "Set, and hidden"
            expect text: BRIDLE_ROUTE_PREFIX
            """)
        .audit("settings")
        .does(
            """
            click target: link "Grid"
            expect text: No Grid
            navigate url: back
            expect text: A change needs a restart
            """);
    assertThat(person.agent().replies()).noneMatch(reply -> reply.contains(Deployment.PASSWORD));
  }
}
