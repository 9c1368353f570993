#!/bin/bash
# Runs examples/gimp-folder.sh in a real GIMP, on a new private profile.
#
#   gimp-folder.sh PLUG-IN GIMP-PLUG-INS ARGUMENT...

set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
profile=$(mktemp -d)
trap 'rm -rf -- "$profile"' EXIT

install -D -- "$1" "$profile/plug-ins/depthwright/depthwright"
for name in file-glob file-png script-fu; do
  ln -s -- "$2/$name" "$profile/plug-ins/$name"
done
cp -- "$here/../gimp/gimprc" "$profile"
shift 2

GIMP=gimp-console GIMP2_DIRECTORY=$profile GIMP2_CACHEDIR=$profile/cache \
  GIMP2_TEMPDIR=$profile/tmp GIMP3_DIRECTORY=$profile \
  GIMP3_CACHEDIR=$profile/cache GIMP3_TEMPDIR=$profile/tmp BABL_INHIBIT_CACHE=1 \
  env -u DISPLAY -u GEGL_PATH "$here/../../examples/gimp-folder.sh" "$@"
