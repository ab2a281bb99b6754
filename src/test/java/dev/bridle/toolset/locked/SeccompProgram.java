package dev.bridle.toolset.locked;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Compiles a seccomp profile with libseccomp, as a container runtime does. */
@SuppressWarnings("restricted")
public final class SeccompProgram {
  private static final int ALLOW = 0x7fff0000;
  private static final int ERRNO = 0x00050000;
  private static final int EQUAL = 4;
  private static final int COMPARISON_BYTES = 24;
  private static final int UNKNOWN = -1;

  private final Arena arena = Arena.ofAuto();
  private final SymbolLookup library =
      SymbolLookup.libraryLookup("libseccomp.so.2", arena)
          .or(Linker.nativeLinker().defaultLookup());

  public static void write(JsonNode profile, Path file) {
    new SeccompProgram().compile(profile, file);
  }

  private void compile(JsonNode profile, Path file) {
    Object filter =
        call("seccomp_init", ADDRESS, ERRNO | profile.required("defaultErrnoRet").asInt());
    for (JsonNode rule : profile.required("syscalls")) {
      assertThat(rule.required("action").asString()).isEqualTo("SCMP_ACT_ALLOW");
      JsonNode conditions = rule.path("args");
      for (JsonNode name : rule.required("names")) {
        int number =
            (int)
                call("seccomp_syscall_resolve_name", JAVA_INT, arena.allocateFrom(name.asString()));
        // Runtimes too pass over a call that is newer than their libseccomp.
        if (number != UNKNOWN) {
          Object status =
              call(
                  "seccomp_rule_add_array",
                  JAVA_INT,
                  filter,
                  ALLOW,
                  number,
                  conditions.size(),
                  comparisons(conditions));
          assertThat(status).as(name.asString()).isEqualTo(0);
        }
      }
    }
    Object descriptor = call("creat", JAVA_INT, arena.allocateFrom(file.toString()), 0600);
    assertThat(call("seccomp_export_bpf", JAVA_INT, filter, descriptor)).isEqualTo(0);
    call("close", JAVA_INT, descriptor);
  }

  private MemorySegment comparisons(JsonNode conditions) {
    MemorySegment all = arena.allocate((long) COMPARISON_BYTES * conditions.size(), Long.BYTES);
    long at = 0;
    for (JsonNode condition : conditions) {
      assertThat(condition.required("op").asString()).isEqualTo("SCMP_CMP_EQ");
      all.set(JAVA_INT, at, condition.required("index").asInt());
      all.set(JAVA_INT, at + Integer.BYTES, EQUAL);
      all.set(JAVA_LONG, at + Long.BYTES, condition.required("value").asLong());
      at += COMPARISON_BYTES;
    }
    return all;
  }

  private Object call(String function, MemoryLayout result, Object... arguments) {
    MemoryLayout[] layouts =
        Stream.of(arguments)
            .map(argument -> argument instanceof Integer ? JAVA_INT : ADDRESS)
            .toArray(MemoryLayout[]::new);
    try {
      return Linker.nativeLinker()
          .downcallHandle(library.findOrThrow(function), FunctionDescriptor.of(result, layouts))
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new AssertionError(function, e);
    }
  }
}
