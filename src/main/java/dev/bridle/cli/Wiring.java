package dev.bridle.cli;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import java.util.List;

/** Builds the toolset that the settings ask for. */
public final class Wiring {
  private Wiring() {}

  /** Cheap, and starts nothing. */
  public static Toolset toolset(Settings settings) {
    return new Toolset() {
      @Override
      public String instructions() {
        return "";
      }

      @Override
      public List<Tool> tools() {
        return List.of();
      }

      @Override
      public Accepted accept(ToolCall call) {
        return () -> {
          throw new Failure(ErrorCode.UNSUPPORTED, "This build has no tools.", "");
        };
      }

      @Override
      public void close() {}
    };
  }
}
