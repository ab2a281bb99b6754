package dev.bridle.toolset.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import java.util.List;
import java.util.stream.Stream;

/** Everything that the toolset offers, in the order in which a reader meets it. */
final class Operations {
  static final List<Described<?>> ALL =
      Stream.<Operation<?, ?>>of(
              new OpenSession(),
              new EndBrowser(),
              new Navigate(),
              new Interact(),
              new Drag(),
              new Write(),
              new PressKey(),
              new ExtractText(),
              new Outline(),
              new Assert(),
              new TakeScreenshot(),
              new Print(),
              new ExecuteScript(),
              new SwitchFrame(),
              new Dialog(),
              new Resize(),
              new UploadFile(),
              new SaveSiteData(),
              new NetworkBody(),
              new KeepFile(),
              new SaveFlow(),
              new DeleteFlow(),
              new RunFlow(),
              new ListFlows(),
              new ShowFlow(),
              new FlowSchema(),
              new Current(),
              new SavedSites(),
              new SavedSite(),
              new CapturedConsole(),
              new CapturedNetwork(),
              new CapturedRequest(),
              new FileListings.Root(),
              new FileListings.Screenshots(),
              new FileListings.Recordings(),
              new FileListings.Downloads(),
              new FileContents.Kept(),
              new FileContents.Screenshot(),
              new FileContents.Video(),
              new FileContents.Download(),
              new SecretCatalogue())
          .<Described<?>>map(Described::new)
          .toList();

  /** Shared by all calls, so they keep what is a call's in {@link Job#kept}. */
  static final List<Addition> ADDITIONS =
      List.of(new DownloadsEnd(), new Recording(), new Restoring(), new Capturing());

  private Operations() {}

  static Stream<Described<?>> tools() {
    return ALL.stream().filter(each -> each.offered().uri().isEmpty());
  }

  static Stream<Described<?>> resources() {
    return ALL.stream().filter(each -> !each.offered().uri().isEmpty());
  }

  static Described<?> tool(String name) {
    return tools()
        .filter(each -> each.offered().name().equals(name))
        .findAny()
        .orElseThrow(() ->
            new Failure(
                ErrorCode.INVALID_ARGUMENT, "There is no tool " + Faults.quote(name) + ".", ""));
  }
}
