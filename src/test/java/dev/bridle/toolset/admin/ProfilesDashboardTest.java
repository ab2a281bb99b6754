package dev.bridle.toolset.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.TestDriver;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The life of a profile, from the empty dashboard and back to it. */
class ProfilesDashboardTest {
  private static final String API = "/api/browser";

  private final Deployment server = Deployment.shared();

  @Test
  void createsAProfileFollowsItsSessionsAndDeletesIt() {
    try (var person = new Person(TestDriver.HEADLESS_SHELL)) {
      person
          .opens(server.url("/dashboard/browser"))
          .signsIn(Deployment.TOKEN)
          .does("expect text: No profiles yet")
          .audit("profiles-empty");
      person
          .does(
              """
              click target: button "Create browser"
              fill fields: {label=Name: Night shift, label=Description: "%s", label=Viewport: 10x10, label=Allowed hosts: "127.0.0.1; shop.example"}
              click target: button "Create"
              expect text: viewport.width
              """
                  .formatted(Person.MARKUP))
          .audit("profile-form")
          .does(
              """
              fill target: label=Viewport, value: 900 x 600, submit: true
              expect text: /tools/bridle/api/client/v1/browser/night-shift/mcp/sse
              """);
      JsonNode profile = server.json("GET", API + "/browsers/night-shift").path("browser");
      assertThat(profile.at("/defaultSessionConfig/access/allowList")).hasSize(2);

      String first = open(profile, "First");
      server.json("DELETE", first);
      String second = open(profile, "Second");
      server.json("POST", second + "/actions", "type", "goto", "url", server.site.url("shop"));
      server.json(
          "POST", second + "/actions", "type", "click", "selector", "#nothing", "timeout", 200);
      server.json("POST", second + "/screenshot");
      person.does("expect target: link \"Second\"").audit("profile");
      followsTheSessions(person);

      server.json("DELETE", first.replace("/sessions/", "/sessions/by-id/"));
      editsAndDeletes(person);
    }
  }

  private static void followsTheSessions(Person person) {
    person
        .does(
            """
            click target: link "All sessions"
            click target: button "Closed"
            expect target: link "First"
            expect gone: Second
            """)
        .audit("sessions")
        .does(
            """
            click target: button "Ready"
            click target: link "Second"
            expect script: "document.querySelector('img.preview')?.naturalWidth === 900"
            expect text: "#nothing"
            """)
        .audit("session")
        .does(
            """
            click target: button "View screenshot"
            expect script: "document.querySelector('dialog img')?.naturalWidth === 900"
            press key: Escape
            click target: 'css=.tabs a[href$=browser]'
            expect text: 1 live session
            """)
        .audit("profiles")
        .does(
            """
            click target: text=Night shift
            click target: button "Delete profile"
            click target: button "Delete"
            expect text: still has session records
            click target: button "Cancel"
            click target: link "Second"
            click target: button "Delete session"
            click target: button "Delete"
            click target: link "Night shift"
            """);
  }

  private void editsAndDeletes(Person person) {
    String route = API + "/browsers/night-shift";
    server.json(
        "PATCH",
        route,
        "defaultSessionConfig",
        Map.of("locale", "de", "options", Map.of("time_zone", "UTC")));
    person.does(
        """
        navigate url: reload
        click target: button "Edit"
        fill fields: {label=Status: disabled, label=Description: "", label=Locale: ""}
        click target: button "Save"
        expect text: disabled, target: css=.heading
        """);
    JsonNode edited = server.json("GET", route).path("browser");
    assertThat(edited.has("description")).isFalse();
    assertThat(edited.path("defaultSessionConfig").toString())
        .as("what the form lacks is kept")
        .isEqualTo("{\"options\":{\"time_zone\":\"UTC\"}}");
    person.does(
        """
        click target: button "Delete profile"
        click target: button "Delete"
        expect text: No profiles yet
        """);
  }

  private String open(JsonNode profile, String name) {
    return API
        + "/sessions/"
        + server
            .json("POST", API + "/sessions", "browserId", profile.path("id"), "name", name)
            .at("/session/sessionKey")
            .asString();
  }
}
