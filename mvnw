#!/bin/sh
# Runs Maven on JDK 25: the installed Maven if it is 3.8 or later, else Apache's, fetched once.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
. "$root/scripts/lib/install.sh"
. "$root/scripts/lib/jdk.sh"

version=3.9.16
checksum=831a8591fe20c8243b1dbe7d71e3244f31d1665b0804b2e825e38cbbe5ce0cafb8338851f90780735568773e0a6cd07bbec107cda0b896b008b861075358b6f6
own=$tools/maven-$version/bin/mvn

require_jdk
export JAVA_HOME="$jdk"
# Maven's libraries use sun.misc.Unsafe and native code, of which JDK 25 warns at length.
export MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -Djansi.noreset=true ${MAVEN_OPTS:-}"

if [ ! -x "$own" ]; then
  if has mvn; then
    case $(mvn --batch-mode --version </dev/null 2>/dev/null) in
      *'Apache Maven 3.'[89].* | *'Apache Maven 3.'[1-9][0-9].* | *'Apache Maven 4.'*) exec mvn "$@" ;;
    esac
  fi
  say "Downloading Maven $version into $tools ..."
  file=maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz
  unpack "https://dlcdn.apache.org/$file" $checksum "maven-$version" ||
    unpack "https://archive.apache.org/dist/$file" $checksum "maven-$version" ||
    fail "Maven could not be downloaded. Install Maven 3.8 or later, so that mvn is on PATH."
fi
exec "$own" "$@"
