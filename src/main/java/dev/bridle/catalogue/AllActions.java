package dev.bridle.catalogue;

import dev.bridle.action.Catalogue;
import dev.bridle.action.capture.ManageFiles;
import dev.bridle.action.capture.Pdf;
import dev.bridle.action.capture.Screenshot;
import dev.bridle.action.control.AssertScript;
import dev.bridle.action.control.Batch;
import dev.bridle.action.control.Evaluate;
import dev.bridle.action.control.Expect;
import dev.bridle.action.control.HandOver;
import dev.bridle.action.control.Mock;
import dev.bridle.action.control.Session;
import dev.bridle.action.harvest.Collect;
import dev.bridle.action.harvest.Compare;
import dev.bridle.action.harvest.Extract;
import dev.bridle.action.harvest.ListControls;
import dev.bridle.action.harvest.ListElements;
import dev.bridle.action.harvest.Pause;
import dev.bridle.action.input.Click;
import dev.bridle.action.input.Drag;
import dev.bridle.action.input.Fill;
import dev.bridle.action.input.Hover;
import dev.bridle.action.input.Press;
import dev.bridle.action.input.Scroll;
import dev.bridle.action.input.Type;
import dev.bridle.action.input.Upload;
import dev.bridle.action.inspect.AwaitPage;
import dev.bridle.action.inspect.FetchSource;
import dev.bridle.action.inspect.Inspect;
import dev.bridle.action.inspect.Locate;
import dev.bridle.action.inspect.ShowTree;
import dev.bridle.action.logins.MoveLogins;
import dev.bridle.action.media.ClickWithin;
import dev.bridle.action.media.ControlMedia;
import dev.bridle.action.media.Reveal;
import dev.bridle.action.media.SetRange;
import dev.bridle.action.media.Touch;
import dev.bridle.action.navigation.AnswerDialog;
import dev.bridle.action.navigation.AwaitDialog;
import dev.bridle.action.navigation.ChooseFrame;
import dev.bridle.action.navigation.ManageTabs;
import dev.bridle.action.navigation.Navigate;
import dev.bridle.action.reading.ListSecrets;
import dev.bridle.action.reading.Read;
import dev.bridle.action.reading.ReadJournal;
import dev.bridle.action.reading.ReadLogs;
import dev.bridle.action.reading.TakeSnapshot;
import dev.bridle.action.traffic.ManageCapture;
import dev.bridle.flow.play.ManageFlows;
import java.util.List;

/** Every action, in the order in which a reader meets them. A new one needs only a line here. */
public final class AllActions {
  private AllActions() {}

  public static Catalogue catalogue() {
    return new Catalogue(
        List.of(
            new Navigate(),
            new TakeSnapshot(),
            new Read(),
            new Click(),
            new Fill(),
            new Type(),
            new Press(),
            new Hover(),
            new Scroll(),
            new Drag(),
            new Upload(),
            new Expect(),
            new Screenshot(),
            new Pdf(),
            new Evaluate(),
            new AnswerDialog(),
            new ManageTabs(),
            new ReadLogs(),
            new Batch(),
            new Session(),
            new ManageFlows(),
            new HandOver(),
            new ManageFiles(),
            new ListControls(),
            new ListElements(),
            new Extract(),
            new ChooseFrame(),
            new AwaitDialog(),
            new AssertScript(),
            new Collect(),
            new Compare(),
            new Pause(),
            new ShowTree(),
            new Locate(),
            new Inspect(),
            new FetchSource(),
            new AwaitPage(),
            new ControlMedia(),
            new SetRange(),
            new ClickWithin(),
            new Reveal(),
            new Touch(),
            new ListSecrets(),
            new ReadJournal(),
            new ManageCapture(),
            new Mock(),
            new MoveLogins()));
  }
}
