package dev.bridle.action.capture;

import dev.bridle.action.Call;
import dev.bridle.action.shape.Doc;
import dev.bridle.file.StoredFile;
import org.jspecify.annotations.Nullable;

/** A file that was made. */
public record Kept(
    @Doc("Its address, unless it went to a path.") @Nullable String uri,
    @Doc("Where it is on the server's machine, for stdio and the command line.")
        @Nullable String path,
    @Doc("Its size.") long bytes,
    @Doc("A link to it that needs no credentials, if the server speaks HTTP.")
        @Nullable String url) {
  public static Kept of(StoredFile file, Call call) {
    boolean local = call.caller().workingDirectory() != null;
    return new Kept(
        file.uri(),
        local && file.path() != null ? file.path().toString() : null,
        file.bytes(),
        call.workspace().files().link(file).orElse(null));
  }

  public String place() {
    if (uri == null) {
      return path == null ? "no file" : path;
    }
    return path == null ? uri : uri + " (" + path + ")";
  }
}
