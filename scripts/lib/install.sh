# shellcheck shell=sh disable=SC2154 # The caller sets $root.
# Installing software: through the system's package manager, or by a verified download.

tools=$root/.tools

say() { printf 'bridle: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

at_terminal() { [ -t 2 ] && (: </dev/tty) 2>/dev/null; }

# Whether to go ahead: asks whoever is at the terminal, unless BRIDLE_INSTALL has the answer.
agreed() {
  case ${BRIDLE_INSTALL:-ask} in
    yes) ;;
    no) return 1 ;;
    ask)
      if at_terminal; then
        printf 'bridle: %s? [Y/n] ' "$1" >&2
        read -r answer </dev/tty || return 1
        case $answer in '' | [Yy]*) return ;; *) return 1 ;; esac
      fi
      ;;
    *) fail "BRIDLE_INSTALL cannot be \"$BRIDLE_INSTALL\". Allowed: ask, yes or no." ;;
  esac
  say "$1 ..."
}

# Prints the name of the system's package manager, or nothing.
package_manager() {
  for manager in apt-get dnf zypper pacman apk brew; do
    if has $manager; then
      echo $manager
      return
    fi
  done
}

is_root() { [ "$(id -u)" = 0 ]; }

can_be_root() { is_root || { has sudo && { at_terminal || sudo -n true 2>/dev/null; }; }; }

as_root() { if is_root; then "$@"; else sudo "$@"; fi; }

install_words() {
  case $(package_manager) in
    apt-get) echo apt-get install -y --no-install-recommends ;;
    dnf) echo dnf install -y ;;
    zypper) echo zypper --non-interactive install ;;
    pacman) echo pacman -S --needed --noconfirm ;;
    apk) echo apk add ;;
    brew) echo brew install ;;
  esac
}

# Prints the command with which a person would install the packages.
install_command() {
  if is_root || [ "$(package_manager)" = brew ]; then sudo=; else sudo='sudo '; fi
  echo "$sudo$(install_words) $*"
}

# Installs the packages. Fails if there is no manager, no permission, no consent or no such package.
# shellcheck disable=SC2046 # install_words prints several words.
install_packages() {
  case $(package_manager) in
    '') return 1 ;;
    brew) agreed "Run $(install_command "$@")" && $(install_words) "$@" ;;
    *)
      can_be_root && agreed "Run $(install_command "$@")" || return 1
      # One unreachable source fails the update, though the others may have the package.
      if has apt-get; then as_root apt-get update -qq || :; fi
      as_root env DEBIAN_FRONTEND=noninteractive $(install_words) "$@"
      ;;
  esac
}

# Prints where to fetch an https address: BRIDLE_MIRROR, if set, stands in for "https:/".
mirrored() {
  case $1 in
    https://*) printf '%s/%s\n' "${BRIDLE_MIRROR:-https:/}" "${1#https://}" ;;
    *) printf '%s\n' "$1" ;;
  esac
}

# request URL [CURL OPTION...]
request() {
  has curl || { say "Downloading needs curl, which is not installed." && return 1; }
  address=$(mirrored "$1")
  shift
  curl --fail --silent --show-error --connect-timeout 20 --speed-limit 1000 --speed-time 60 \
    --proto-redir =https "$@" --url "$address"
}

# download URL FILE CHECKSUM, where the checksum is SHA-256 or SHA-512.
download() {
  case ${#3} in
    64) bits=256 ;;
    128) bits=512 ;;
    *) say "No checksum was published for $1, so it was not downloaded." && return 1 ;;
  esac
  request "$1" --location --output "$2" || return 1
  if has "sha${bits}sum"; then actual=$("sha${bits}sum" <"$2"); else actual=$(shasum -a "$bits" <"$2"); fi
  if [ "${actual%% *}" != "$3" ]; then
    rm -f "$2"
    say "The checksum of $1 is wrong, so it was thrown away."
    return 1
  fi
}

# Sets $scratch to a folder that goes when the script ends.
make_scratch() {
  mkdir -p "$tools" && scratch=$(mktemp -d "$tools/scratch.XXXXXX") || exit 1
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 1' HUP INT TERM
}

# unpack URL CHECKSUM NAME: the one folder in a .tar.gz becomes .tools/NAME, whole or not at all.
unpack() (
  make_scratch
  download "$1" "$scratch/archive" "$2" && mkdir "$scratch/$3" &&
    tar -xzf "$scratch/archive" -C "$scratch/$3" --strip-components 1 --no-same-owner &&
    rm -rf "${tools:?}/$3" && mv "$scratch/$3" "$tools/"
)

# download_release REPOSITORY ENDING NAME PROGRAM: takes a program from the .tar.gz of GitHub's latest
# release whose name has this ending, and puts it in .tools/NAME/bin.
download_release() (
  # Each file of a release lists its digest, and then its address.
  entry=$(request "https://api.github.com/repos/$1/releases/latest" --location |
    grep -oE 'sha256:[0-9a-f]{64}|https://[^"]*/releases/download/[^"]*' |
    grep -B1 -- "$2\.tar\.gz\$" | tr '\n' ' ') || return 1
  entry=${entry% }
  checksum=${entry%% *}
  make_scratch
  download "${entry##* }" "$scratch/archive" "${checksum#sha256:}" &&
    mkdir -p "$tools/$3/bin" &&
    tar -xzf "$scratch/archive" -C "$tools/$3/bin" --no-same-owner "$4"
)

# require_program PROGRAM NAME REPOSITORY ENDING: unless PROGRAM is on PATH, puts it in
# .tools/NAME/bin, from conda-forge's package NAME or else as download_release does.
require_program() {
  PATH=$PATH:$tools/$2/bin
  if ! has "$1" && agreed "Install $2 into $tools/$2"; then
    rm -rf "${tools:?}/$2"
    { has micromamba && micromamba create --yes --quiet --prefix "$tools/$2" --channel conda-forge "$2"; } ||
      download_release "$3" "$4" "$2" "$1" || :
    hash -r
  fi
  has "$1" || fail "The checks need $1 on PATH: https://github.com/$3/releases"
}

# Prints this machine's kind as Go programs name it, such as linux_amd64.
go_platform() { echo "$(uname -s)_$(uname -m)" | sed 's/^L/l/; s/^D/d/; s/x86_64/amd64/; s/aarch64/arm64/'; }

# Waits until no other live process holds the lock of this name, and holds it until the script ends.
# A lock only saves doing work twice, so one that is ten minutes old is taken over.
lock() {
  lock=$tools/$1.lock
  mkdir -p "$tools" 2>/dev/null || :
  [ -w "$tools" ] || fail "Cannot write to $tools. Run ./bridle once as the owner of $root."
  waited=0
  until ln -s $$ "$lock" 2>/dev/null; do
    [ $waited -le 610 ] || fail "Cannot make the link $lock. Delete it if it exists."
    if holder=$(readlink "$lock") && { ! kill -0 "$holder" 2>/dev/null || [ $waited -ge 600 ]; }; then
      rm -f "$lock"
    else
      [ $waited -gt 0 ] || say "Waiting for another $1 to finish ..."
      sleep 1
      waited=$((waited + 1))
    fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 1' HUP INT TERM
}
