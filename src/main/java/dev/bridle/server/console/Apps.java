package dev.bridle.server.console;

import dev.bridle.base.Lazy;
import dev.bridle.config.ConsoleKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.server.ForwardingToolset;
import dev.bridle.server.Toolset;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Viewer;
import java.util.ArrayList;
import java.util.List;

/** A toolset whose resources can also be drawn in a chat, by the console's components. */
public final class Apps extends ForwardingToolset {
  private final Lazy<Library> library;

  private Apps(Toolset toolset, String page, Cabinet cabinet, Settings settings) {
    super(toolset);
    this.library = new Lazy<>(() -> withPage(toolset.library(), page, cabinet, settings));
  }

  /** The toolset itself if {@code mcp.apps} is off. {@code product} names the page's address. */
  public static Toolset around(
      Toolset toolset, String product, Cabinet cabinet, Settings settings) {
    return settings.get(ConsoleKeys.APPS)
        ? new Apps(toolset, "ui://" + product + "/component", cabinet, settings)
        : toolset;
  }

  @Override
  public Library library() {
    return library.get();
  }

  private static Library withPage(Library own, String page, Cabinet cabinet, Settings settings) {
    List<Resource> resources = new ArrayList<>(own.resources());
    resources.add(Resource.unlisted(page, _ -> new Content.Text(Viewer.MIME_TYPE, Assets.app())));
    return new Library(
        resources,
        own.prompts(),
        own.skills(),
        own.essential(),
        new Showcase(page, own, cabinet, settings));
  }
}
