package dev.bridle.server.console;

import dev.bridle.base.Caller;
import dev.bridle.config.ConsoleKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.Toolset.Accepted;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Viewer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A toolset whose resources can also be drawn in a chat, by the console's components. */
public final class Apps implements Toolset {
  private final Toolset toolset;
  private final String page;
  private final Cabinet cabinet;
  private final Settings settings;
  private @Nullable Library library;

  private Apps(Toolset toolset, String page, Cabinet cabinet, Settings settings) {
    this.toolset = toolset;
    this.page = page;
    this.cabinet = cabinet;
    this.settings = settings;
  }

  /** The toolset itself if {@code mcp.apps} is off. {@code product} names the page's address. */
  public static Toolset around(
      Toolset toolset, String product, Cabinet cabinet, Settings settings) {
    return settings.get(ConsoleKeys.APPS)
        ? new Apps(toolset, "ui://" + product + "/component", cabinet, settings)
        : toolset;
  }

  @Override
  public synchronized Library library() {
    if (library == null) {
      Library own = toolset.library();
      List<Resource> resources = new ArrayList<>(own.resources());
      resources.add(Resource.unlisted(page, _ -> new Content.Text(Viewer.MIME_TYPE, Assets.app())));
      library =
          new Library(
              resources,
              own.prompts(),
              own.skills(),
              own.essential(),
              new Showcase(page, own, cabinet, settings));
    }
    return library;
  }

  @Override
  public String instructions() {
    return toolset.instructions();
  }

  @Override
  public List<Tool> tools() {
    return toolset.tools();
  }

  @Override
  public Optional<Tool> tool(String name) {
    return toolset.tool(name);
  }

  @Override
  public Optional<Tool> offer(Tool tool, Caller caller) {
    return toolset.offer(tool, caller);
  }

  @Override
  public List<Tool> own(List<Tool> usable, Caller caller) {
    return toolset.own(usable, caller);
  }

  @Override
  public Accepted accept(ToolCall call) {
    return toolset.accept(call);
  }

  @Override
  public void close() {
    toolset.close();
  }
}
