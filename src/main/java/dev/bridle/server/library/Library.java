package dev.bridle.server.library;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A toolset's resources, prompts and skills. It is the same for every caller; what a resource holds
 * is not.
 *
 * @param essential whether the resources hold what no tool gives, so that a client which is known
 *     to keep them from its model is offered tools to read them without asking
 * @param viewer null if nothing of it can be drawn in a chat
 */
public record Library(
    List<Resource> resources,
    List<Prompt> prompts,
    List<Skill> skills,
    boolean essential,
    @Nullable Viewer viewer) {
  public static final Library NONE = new Library(List.of(), List.of(), List.of(), false);

  private static final int MAX_URI_LENGTH = 4096;

  public Library(
      List<Resource> resources, List<Prompt> prompts, List<Skill> skills, boolean essential) {
    this(resources, prompts, skills, essential, null);
  }

  public boolean hasResources() {
    return !resources.isEmpty() || !skills.isEmpty();
  }

  /** The resources that are listed, with the files of the skills. */
  public List<Resource> listed() {
    return all().filter(Resource::listed).toList();
  }

  /**
   * Reads the resource that fits the URI most closely.
   *
   * @throws Failure {@code NOT_FOUND} if none does, and whatever its reader throws
   */
  public Content read(String given, Caller caller, Cancellation cancellation) {
    String uri = given.strip();
    if (uri.length() > MAX_URI_LENGTH) {
      throw unknown(uri);
    }
    Resource resource =
        (uri.startsWith("skill:") ? all() : resources.stream())
            .filter(each -> UriTemplate.match(each.uri(), uri).isPresent())
            .max(comparingInt(each -> UriTemplate.fixedLength(each.uri())))
            .orElseThrow(() -> unknown(uri));
    Map<String, String> variables = new HashMap<>(UriTemplate.query(resource.uri(), uri));
    variables.putAll(UriTemplate.match(resource.uri(), uri).orElseThrow());
    return resource.reader().apply(new Lookup(uri, variables, caller, cancellation));
  }

  private Stream<Resource> all() {
    return Stream.concat(
        resources.stream(), skills.stream().flatMap(skill -> skill.resources().stream()));
  }

  private Failure unknown(String uri) {
    Stream<String> known =
        Stream.concat(
            resources.stream().filter(Resource::listed).map(Resource::uri),
            skills.stream().map(Skill::uri));
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no resource " + Faults.quote(uri) + ".",
        "Read one of: " + known.collect(joining(", ")) + ".");
  }
}
