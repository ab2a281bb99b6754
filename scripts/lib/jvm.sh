# shellcheck shell=sh disable=SC2154 # The caller sets $root, and jdk.sh sets $jdk.
# Where builds are kept and how the JVM starts, for the launcher and its training runs alike.

builds=$root/.tools/builds

# Sets $build to the current build's folder, or fails if there is none.
read_build() {
  [ -f "$builds/current" ] && read -r build <"$builds/current" || return 1
  build=$builds/$build
  [ -f "$build/bridle.jar" ]
}

# Replaces this shell with a JVM that has the current build on its class path.
exec_jvm() {
  export PATH="$PATH:$root/.tools/bin"
  set -f
  # Bridle mostly waits for the browser, so start-up and memory matter more than peak speed. An
  # archive that is not relocated is neither patched at start nor copied into private memory.
  # shellcheck disable=SC2086 # BRIDLE_JAVA_OPTIONS holds several words.
  exec "$jdk/bin/java" \
    -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr \
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -Xms16m -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 \
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 \
    --enable-native-access=ALL-UNNAMED \
    ${BRIDLE_JAVA_OPTIONS:-} -cp "$build/bridle.jar" "$@"
}

# Records what one kind of run loads in a class archive. Bridle runs without one, only slower.
# It needs install.sh, and a scratch folder in $work.
train() {
  archive=$1-$jdk_version.aot
  if (exec_jvm "-XX:AOTCacheOutput=$work/$archive" dev.bridle.cli.Training "$1" "$work/$1") \
    >"$build/$1-training.log" 2>&1 && [ -s "$work/$archive" ]; then
    mv -f "$work/$archive" "$build/"
  else
    say "Start-up will be slower: training failed, as $build/$1-training.log tells."
  fi
}
