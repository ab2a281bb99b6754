package dev.bridle.action.capture;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Caller;
import dev.bridle.file.StoredFile;
import org.jspecify.annotations.Nullable;

/** A file that was made. */
public record Kept(
    @Doc("Its address, unless it went to a path.") @Nullable String uri,
    @Doc("Where it is on the server's machine, for stdio and the command line.")
        @Nullable String path,
    @Doc("Its size.") long bytes) {
  static Kept of(StoredFile file, Caller caller) {
    return new Kept(
        file.uri(),
        caller.workingDirectory() == null ? null : file.path().toString(),
        file.bytes());
  }

  String place() {
    if (uri == null) {
      return path == null ? "no file" : path;
    }
    return path == null ? uri : uri + " (" + path + ")";
  }
}
