package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Where things are, in the data directory and in a bucket alike. */
public final class DataLayout {
  static final String WORKSPACES = "workspaces";
  static final String TENANTS = "tenants";
  static final List<String> TOPS = List.of(WORKSPACES, TENANTS);

  /** A workspace's flows are beside its files, and are not among them. */
  static final String FLOWS = "flows";

  private DataLayout() {}

  /** The folder of a workspace, whose name must be one safe path segment. */
  public static String workspace(String subject, String name) {
    return workspaces(subject) + "/" + name;
  }

  static String workspaces(String subject) {
    return subject.equals(Caller.OWNER)
        ? WORKSPACES
        : TENANTS + "/" + HexFormat.of().formatHex(subject.getBytes(UTF_8)) + "/" + WORKSPACES;
  }

  /** The bucket that a key is in, if it is the key of a workspace's file. */
  static Optional<String> bucketOf(String key) {
    String[] names = key.split("/", -1);
    int depth = names[0].equals(TENANTS) ? 6 : 4;
    return names.length == depth && !names[depth - 2].equals(FLOWS)
        ? Optional.of(names[depth - 2])
        : Optional.empty();
  }
}
