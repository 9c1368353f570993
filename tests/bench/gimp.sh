#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Prints the timer plug-in's four times for the scene in the current folder, from
# a real GIMP on a new private profile.
#
#   gimp.sh PLUG-IN TIMER GIMP-PLUG-INS

set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
# shellcheck source=tests/gimp/profile.sh
source "$here/../gimp/profile.sh"
new_profile "$1" "$3" file-exr file-png script-fu
trap 'rm -rf -- "$profile"' EXIT
install -D -- "$2" "$profile/plug-ins/timer/timer"

timeout 600 gimp-console --no-data --no-fonts --stack-trace-mode=never \
  -b '(depthwright-bench RUN-NONINTERACTIVE)' -b '(gimp-quit 0)' >"$profile/log" 2>&1

grep -Po '^times: \K.*' "$profile/log" || {
  cat -- "$profile/log" >&2
  exit 1
}
