#!/bin/bash
# Runs a suite of the test plug-in in a real GIMP, on a new private profile.
# The suite's TAP goes to standard output, and GIMP's log to standard error.
# DW_TEST_OPTIONS holds GTest's options, such as '-p /placing'.
#
#   run.sh SUITE PLUG-IN TEST-PLUG-IN GIMP-PLUG-INS GIMP [OPTION]...

set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
suite=$1 plugin=$2 tester=$3 stock=$4
shift 4

profile=$(mktemp -d)
trap 'rm -rf -- "$profile"' EXIT

install -D -- "$plugin" "$profile/plug-ins/depthwright/depthwright"
install -D -- "$tester" "$profile/plug-ins/tester/tester"

# Querying all of GIMP's plug-ins would take longer than the tests.
for name in file-exr file-png script-fu; do
  ln -s -- "$stock/$name" "$profile/plug-ins/$name"
done
mkdir -- "$profile/gradients"
cp -- "$here/gimprc" "$here/menurc" "$profile"

tap_line='^(ok |not ok |1\.\.|#|Bail out!|TAP version)'

# Without its cache, babl starts faster in each of the many processes.
GIMP2_DIRECTORY=$profile GIMP2_CACHEDIR=$profile/cache \
  GIMP2_TEMPDIR=$profile/tmp NO_AT_BRIDGE=1 BABL_INHIBIT_CACHE=1 \
  GSETTINGS_BACKEND=memory \
  "$@" --no-data --no-fonts --console-messages --stack-trace-mode=never \
  -b "(depthwright-test RUN-NONINTERACTIVE \"$suite\")" -b '(gimp-quit 1)' \
  2>>"$profile/log" | grep --line-buffered -E "$tap_line" || true
cat -- "$profile/log" >&2

# GIMP's exit status says nothing of its batch commands or plug-ins.
if grep -Eq 'Sanitizer|runtime error:|Plug-in crashed|depthwright:[0-9]+\).*(CRITICAL|WARNING)' \
  "$profile/log"; then
  echo 'A plug-in crashed or warned of a bug.' >&2
  exit 1
fi
test -e "$profile/passed"
