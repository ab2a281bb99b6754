# shellcheck shell=sh disable=SC2154,SC2034 # The caller sets $root, and reads $jdk.
# Finds JDK 25 by reading release files: asking each java for its version would cost a JVM start.

# Sets $jdk and $jdk_version if the folder holds a JDK 25.
try_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  jdk_version=
  while IFS='="' read -r release_key _ release_value _ || [ -n "$release_key" ]; do
    case $release_key in
      JAVA_RUNTIME_VERSION) jdk_version=$release_value ;;
      JAVA_VERSION) jdk_version=${jdk_version:-$release_value} ;;
    esac
  done <"$1/release"
  case $jdk_version in
    25 | 25[.+-]*) jdk=$1 ;;
    *) return 1 ;;
  esac
}

# Calls a function with each folder on PATH until it succeeds.
any_on_path() {
  remaining=$PATH:
  while [ -n "$remaining" ]; do
    case $remaining in /*) "$1" "${remaining%%:*}" && return ;; esac
    remaining=${remaining#*:}
  done
  return 1
}

try_jdk_above() { try_jdk "${1%/bin}"; }

try_jdk_linked_from() {
  [ -L "$1/javac" ] && resolved=$(readlink -f "$1/javac") && try_jdk "${resolved%/bin/javac}"
}

try_usual_jdks() {
  for folder in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/* "${HOME:-}"/Library/Java/JavaVirtualMachines/* \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk /usr/local/opt/openjdk*/libexec/openjdk.jdk \
    /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.asdf/installs/java/* \
    "${HOME:-}"/.local/share/mise/installs/java/* "$root"/.tools/jdk; do
    if try_jdk "$folder" || try_jdk "$folder/Contents/Home"; then return; fi
  done
  return 1
}

# Whether this is the archive that scripts/package makes, which has its own runtime and no sources.
is_packaged() { [ -x "$root/runtime/bin/java" ] && jdk=$root/runtime jdk_version=packaged; }

find_jdk() {
  is_packaged || try_jdk "${JAVA_HOME:-}" || any_on_path try_jdk_above || try_usual_jdks ||
    any_on_path try_jdk_linked_from
}

# Sets $jdk and $jdk_version, installing a JDK if it must. Exits if it cannot.
require_jdk() {
  find_jdk || { "$root/scripts/install-jdk" </dev/null >&2 && find_jdk; } || exit 1
  # In the C locale, where MCP clients often start servers, Java garbles arguments and file names.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
  esac
}
