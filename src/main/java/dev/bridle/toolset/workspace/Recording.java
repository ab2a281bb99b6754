package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Failure;
import dev.bridle.config.RecordingKeys;
import dev.bridle.workspace.recording.Recorder;
import org.jspecify.annotations.Nullable;

/** Whether the browser is being recorded. */
final class Recording implements Addition {
  public record Fields(
      @Doc("Whether the browser is being recorded.") boolean recording,
      @Doc("Why it is not, though record asked for it.") @Nullable String recordingError) {}

  /** The engine's option for the browser that open_session is about to open. */
  static boolean isWanted(OpenSession.Input input, Job job) {
    return input.record() && recorder(job).obstacle().isEmpty();
  }

  @Override
  public void beforeOpen(OpenSession.Input input, Job job) {
    if (input.record() && !job.settings().find(RecordingKeys.ENABLED).orElse(false)) {
      throw Recorder.disabled();
    }
  }

  @Override
  public void afterOpen(OpenSession.Input input, Job job) {
    if (input.record()) {
      recorder(job)
          .obstacle()
          .map(Failure::message)
          .or(recorder(job)::trouble)
          .ifPresent(why -> job.kept().put(Recording.class, why));
    }
  }

  @Override
  public @Nullable Record after(Job job) {
    return fields(job.operation()) == null
        ? null
        : new Fields(recorder(job).isRecording(), (String) job.kept().get(Recording.class));
  }

  @Override
  public @Nullable Class<? extends Record> fields(Offered operation) {
    return switch (operation.name()) {
      case "open_session", "current_workspace" -> Fields.class;
      default -> null;
    };
  }

  private static Recorder recorder(Job job) {
    return job.call().workspace().recorder();
  }
}
