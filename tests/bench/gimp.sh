#!/bin/bash
# Prints the timer plug-in's two times for the scene in the current folder, from
# a real GIMP on a new private profile.
#
#   gimp.sh PLUG-IN TIMER GIMP-PLUG-INS

set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
profile=$(mktemp -d)
trap 'rm -rf -- "$profile"' EXIT

install -D -- "$1" "$profile/plug-ins/depthwright/depthwright"
install -D -- "$2" "$profile/plug-ins/timer/timer"
for name in file-exr file-png script-fu; do
  ln -s -- "$3/$name" "$profile/plug-ins/$name"
done
cp -- "$here/../gimp/gimprc" "$profile"

GIMP2_DIRECTORY=$profile GIMP2_CACHEDIR=$profile/cache GIMP2_TEMPDIR=$profile/tmp \
  gimp-console --no-data --no-fonts --stack-trace-mode=never \
  -b '(depthwright-bench RUN-NONINTERACTIVE)' -b '(gimp-quit 0)' >"$profile/log" 2>&1

grep -Po '^times: \K.*' "$profile/log" || {
  cat -- "$profile/log" >&2
  exit 1
}
