package dev.bridle.base;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as far as the connection tells.
 *
 * @param subject the authenticated owner of the workspaces
 * @param workspace the workspace that the connection named, unchecked; it beats any argument
 * @param defaultWorkspace the workspace to use when neither connection nor argument names one
 * @param workingDirectory where {@code path} arguments may point; null for a remote caller, who may
 *     not use them
 * @param grant what the caller's key allows
 * @param ephemeral whether its workspaces leave nothing behind: no record, no saved logins and no
 *     files
 * @param hints what else the request said, for a toolset that reads it: query parameters as {@code
 *     ?name}, and X- headers in lower case
 */
public record Caller(
    String subject,
    @Nullable String workspace,
    String defaultWorkspace,
    @Nullable Path workingDirectory,
    Grant grant,
    boolean ephemeral,
    Map<String, String> hints) {

  /** The one subject of a server that has a single token, or none. */
  public static final String OWNER = "owner";

  /** A caller whom only the server's settings limit. */
  public Caller(
      String subject,
      @Nullable String workspace,
      String defaultWorkspace,
      @Nullable Path workingDirectory) {
    this(subject, workspace, defaultWorkspace, workingDirectory, Grant.ALL, false, Map.of());
  }

  /** A caller over the network. */
  public static Caller remote(String subject, @Nullable String workspace) {
    return new Caller(subject, workspace, "default", null);
  }

  /** A caller on this machine, whose workspace is named after its working directory. */
  public static Caller local(Path workingDirectory) {
    Path directory = workingDirectory.toAbsolutePath().normalize();
    String name =
        String.valueOf(directory.getFileName())
            .replaceAll("[^A-Za-z0-9._-]+", "-")
            .replaceAll("^[._-]+", "");
    String stem = name.isEmpty() ? "project" : name.substring(0, Math.min(name.length(), 40));
    String workspace = stem + "-" + Integer.toHexString(directory.toString().hashCode());
    return new Caller(OWNER, null, workspace, directory);
  }

  public Caller with(Grant other) {
    return new Caller(
        subject, workspace, defaultWorkspace, workingDirectory, other, ephemeral, hints);
  }

  /** The same caller, held to one workspace. */
  public Caller in(String name) {
    return new Caller(subject, name, defaultWorkspace, workingDirectory, grant, ephemeral, hints);
  }

  public Caller asEphemeral() {
    return new Caller(subject, workspace, defaultWorkspace, workingDirectory, grant, true, hints);
  }

  public Caller saying(Map<String, String> said) {
    return new Caller(
        subject, workspace, defaultWorkspace, workingDirectory, grant, ephemeral, said);
  }
}
