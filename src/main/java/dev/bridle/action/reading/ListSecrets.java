package dev.bridle.action.reading;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Outgoing;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.secret.Secret;
import dev.bridle.secret.Secrets;
import dev.bridle.text.Concealed;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The catalogue of secrets, which holds no value. */
@ActionSpec(
    name = "secrets",
    effect = Effect.READS,
    optIn = true,
    summary = "List the secrets that fill can type, and where, without their values.")
public final class ListSecrets implements Action<ListSecrets.Input, ListSecrets.Result> {
  public record Input() {}

  public record Declared(
      @Doc("directory or config.") String source, @Doc("Its path.") String location) {}

  public record Entry(
      @Doc("What fill's secret starts with.") String name,
      @Doc("What may follow it, after a dot.") List<String> keys,
      @Doc("What it is for.") String description,
      @Doc("The only origins that get it, if it is restricted.") List<String> allowedUrls,
      @Doc("False if it may be typed anywhere.") boolean restricted,
      @Doc("Lines that are no origins, and disable it.") @Nullable List<String> allowedUrlsRejected,
      @Doc("Where it is declared.") List<Declared> origins,
      @Doc("For each key: directory, file, env or value.") ObjectNode keySources,
      @Doc("Keys that have no usable value now.") @Nullable List<String> keysUnresolved,
      @Doc("Keys whose value stands in the config file.") @Nullable List<String> inlineKeys) {}

  public record Result(@Doc("How many there are.") int count, @Doc("By name.") List<Entry> secrets)
      implements Outgoing.Unmasked {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Result result = of(call.engine().secrets(), call.caller().grant());
    List<Entry> entries = result.secrets();
    var lines = new Prose();
    entries.forEach(entry -> lines.line(line(entry)));
    return Reply.of(
        result,
        Texts.count(entries.size(), "secret") + (entries.isEmpty() ? ". " + Secrets.LAYOUT : ":"),
        lines);
  }

  /** Those that the grant allows. */
  public static Result of(Secrets secrets, Grant grant) {
    List<Entry> entries = secrets.list(grant).stream().map(each -> entry(each, secrets)).toList();
    return new Result(entries.size(), entries);
  }

  private static Entry entry(Secret secret, Secrets secrets) {
    ObjectNode sources = Json.object();
    secret.keys().forEach((key, source) -> sources.put(key, source.kind()));
    List<String> allowed = secret.allowedOrigins();
    List<String> rejected = secret.rejected().stream().map(Concealed::mask).toList();
    return new Entry(
        secret.name(),
        List.copyOf(secret.keys().keySet()),
        Concealed.mask(secret.description()),
        allowed == null || !rejected.isEmpty() ? List.of() : allowed,
        allowed != null || !rejected.isEmpty(),
        rejected.isEmpty() ? null : rejected,
        secret.declarations().stream().map(it -> new Declared(it.source(), it.location())).toList(),
        sources,
        keys(secret, key -> !secrets.resolves(new Secrets.Key(secret, key))),
        keys(secret, key -> secret.keys().get(key) instanceof Secret.Source.Inline));
  }

  private static @Nullable List<String> keys(Secret secret, Predicate<String> wanted) {
    List<String> keys = secret.keys().keySet().stream().filter(wanted).toList();
    return keys.isEmpty() ? null : keys;
  }

  private static String line(Entry entry) {
    List<String> keys = entry.keys().stream().map(key -> entry.name() + "." + key).toList();
    String where =
        entry.allowedUrlsRejected() != null
            ? "disabled by " + Texts.quote(entry.allowedUrlsRejected().getFirst())
            : !entry.restricted()
                ? "anywhere"
                : entry.allowedUrls().isEmpty()
                    ? "nowhere"
                    : String.join(", ", entry.allowedUrls());
    return (keys.isEmpty() ? entry.name() + " (no keys)" : String.join(", ", keys))
        + " | "
        + where
        + (entry.description().isEmpty() ? "" : " | " + Texts.quote(entry.description()))
        + (entry.keysUnresolved() == null
            ? ""
            : " | no value: " + String.join(", ", entry.keysUnresolved()));
  }
}
