# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Sourced by the scripts that build. It moves to the project's top folder.

set -euo pipefail
cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

# Debian's own tools come before those of pyenv, conda and the like.
export PATH="/usr/bin:/usr/sbin:$PATH"

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# is_installed PACKAGE[|PACKAGE]...
is_installed() {
  local names

  IFS='|' read -ra names <<<"$1"
  [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${names[@]}" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# packages_of GROUP
packages_of() {
  sed -n "s/^$1  *//p" tools/packages
}

# install_packages GROUP...: whatever is missing of those in tools/packages.
install_packages() {
  local group name missing=()

  for group; do
    for name in $(packages_of "$group"); do
      is_installed "$name" && continue
      [[ $name != *'|'* ]] || name="?not(?virtual)?name(\"^($name)\$\")"
      missing+=("$name")
    done
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  as_root apt-get -q update
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qy install --no-install-recommends "${missing[@]}"
}

# ONNX Runtime as its makers publish it, for all build folders.
wheel_version=1.23.2
wheel=$PWD/build/onnxruntime-$wheel_version

# The folder gets its name last, so a download that was stopped does not count.
fetch_wheel() (
  mkdir -p build && exec 9<build && flock 9 || exit
  [[ ! -d $wheel ]] || exit 0

  trap 'rm -rf -- "$wheel.partial"' EXIT
  echo "Fetching ONNX Runtime $wheel_version"
  install_packages wheel &&
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-deps --no-compile --upgrade \
      --only-binary=:all: --target "$wheel.partial" "onnxruntime==$wheel_version" &&
    mv -- "$wheel.partial" "$wheel"
)

# Gets the system's ONNX Runtime if there is one, or else the wheel's, which it
# names in DEPTHWRIGHT_ONNXRUNTIME. A library that is already named there stays.
get_onnxruntime() {
  [[ -z ${DEPTHWRIGHT_ONNXRUNTIME-} ]] || return 0

  if apt-cache show "$(packages_of onnx)" &>/dev/null; then
    install_packages onnx
  else
    fetch_wheel &&
      export DEPTHWRIGHT_ONNXRUNTIME=$wheel/onnxruntime/capi/libonnxruntime.so.$wheel_version
  fi
}

# The version in libgimp's name: 2.0 for GIMP 2.10, or 3.0.
gimp_api() {
  if pkgconf --exists gimp-2.0; then echo 2.0; else echo 3.0; fi
}

# The C files that need GIMP 3's headers, one a line.
gimp_3_files() {
  find plugin tests -name '*-3.c' -o -name '*-3-*.c'
}

scheme_string() {
  local text=${1//\\/\\\\}
  printf '"%s"' "${text//\"/\\\"}"
}

# gimp_batch FILE SCHEME: runs code whose last step writes FILE. GIMP's exit
# status is 0 even after an error, so only the file shows success.
gimp_batch() {
  local log gimp=(gimp -i)

  [[ $(gimp_api) == 2.0 ]] ||
    gimp=(gimp-console -i --batch-interpreter=plug-in-script-fu-eval --quit)
  rm -f -- "$1"
  if ! log=$(LC_ALL=C.UTF-8 "${gimp[@]}" -b "(begin $2)" -b '(gimp-quit 0)' 2>&1) ||
    [[ ! -s $1 ]]; then
    printf '%s\nGIMP did not make %s.\n' "$log" "$1" >&2
    exit 1
  fi
}

# configure FOLDER [MESON-OPTION]...
configure() {
  if [[ -f $1/build.ninja ]]; then
    meson setup --reconfigure "$@"
  else
    meson setup "$@"
  fi
}

# Builds the command in BUILD_DIR (build/test), and prints its path.
build_command() {
  local build=${BUILD_DIR:-build/test}

  install_packages build test >&2 &&
    configure "$build" >/dev/null &&
    meson compile -C "$build" ./plugin/cli/depthwright:executable >&2 &&
    realpath -- "$build/plugin/cli/depthwright"
}

# The files that gettext reads: all of the product's with a marked string.
translatable_files() {
  grep -rlE '\b(N?C?_|(g_)?d?n?gettext) ?\(|translatable="yes"' plugin ui \
    --include='*.[ch]' --include='*.cc' --include='*.cpp' --include='*.ui' |
    LC_ALL=C sort
}
