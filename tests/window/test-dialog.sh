#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# The real dialog in the real GIMP, worked with the pointer and the keyboard.
#
#   test-dialog.sh PLUG-IN GIMP-PLUG-INS GIMP [OPTION]...

set -euo pipefail

# shellcheck source=tests/window/harness.sh
source "$(dirname -- "$0")/harness.sh"

# The picture is square. Its left half is 2 units away, and its right half 8.
readonly side=64 half=$((64 * 64 / 2))

# Places in the dialog, over those halves of the preview.
readonly near=(330 280) far=(560 280)

readonly odd_name="it's \"%s\" \\ <b>深度"

# write_map NAME LEFT RIGHT
write_map() {
  local i

  echo "P2 $side $side 255"
  for ((i = 0; i < side * side; i++)); do
    echo $((i % side < side / 2 ? $2 : $3))
  done
} >"$profile/$1.pgm"

new_image() {
  run "(set! image (car (plug-in-depthwright-import RUN-NONINTERACTIVE -1
         \"$profile/picture.pgm\" \"role=color\")))
       (set! drawable (car (layers)))
       (plug-in-depthwright-import RUN-NONINTERACTIVE image \"$profile/depth.pgm\"
         \"role=depth encoding=linear near=0 far=10 invert=no radial=no\")
       (gimp-image-clean-all image)"
}

# effect NAME RUN-MODE SETTINGS
effect() {
  echo "(plug-in-depthwright-$1 RUN-$2 image drawable $(scheme_string "$3"))"
}

# A fog that starts at the far half leaves both halves clear; one that starts
# at the near half covers the far one.
test_pick_and_edit() {
  new_image
  open_dialog '^Fog' "(define before (snapshot)) $(effect fog INTERACTIVE 'end=9 color=red')"
  pick "${near[@]}" start=2
  close_dialog Return
  expect '(length (layers))' 3
  expect '(differences before)' "$half"

  run '(define fog (layer-named "Fog"))
       (gimp-item-set-name fog "Haze") (gimp-layer-set-opacity fog 50)'
  open_dialog '^Fog: editing' '(plug-in-depthwright-update RUN-INTERACTIVE image fog "")'
  copy_line start=2
  pick "${far[@]}" start=8
  close_dialog Return
  expect '(length (layers))' 3
  expect '(= fog (layer-named "Haze"))' '#t'
  expect '(< 49 (car (gimp-layer-get-opacity fog)) 51)' '#t'
  expect '(let ((edited (snapshot)))
            (gimp-image-remove-layer image fog)
            (differences edited))' 0
}

# It follows the test above, whose last pick was made in Edit Effect.
test_last_used() {
  open_dialog '^Fog' "$(effect fog INTERACTIVE '')"
  copy_line start=8
  close_dialog alt+c

  new_image
  open_dialog '^Fog' "$(effect fog INTERACTIVE '')"
  copy_line color=red
  [[ $line != *start=* && $line != *end=* ]] || fail "in another picture: $line"
  close_dialog alt+c
}

test_first_use() {
  open_dialog '^Intersect' "$(effect intersect INTERACTIVE '')"
  copy_line pattern=hexagons
  close_dialog alt+c
}

test_cancel() {
  new_image
  open_dialog '^Defocus' "(define before (snapshot)) $(effect defocus INTERACTIVE '')"
  pick "${far[@]}" focus=8
  close_dialog alt+c
  expect '(list (is-dirty) (length (layers)))' '(clean 2)'
  expect '(differences before)' 0
}

# Cancel would close the dialog if no render were running. Escape is the same
# event as the window's close button. No render starts before the passes are
# read, which the first pick waits for.
test_close_during_render() {
  new_image
  run '(gimp-image-scale image 640 640) (gimp-image-clean-all image)'
  open_dialog '^Scan' "$(effect scan INTERACTIVE 'shape=sphere frames=200')"
  pick "${near[@]}" center=
  click_button 0
  click_button 1
  pick "${near[@]}" frames=200
  click_button 0
  close_dialog Escape
  expect '(list (is-dirty) (length (layers)))' '(clean 2)'
}

# repeats EXPRESSION: in place of the Outline layer, it gives the same canvas.
repeats() {
  run "(define wanted (snapshot))
       (gimp-image-remove-layer image (layer-named \"Outline\"))
       $1"
  expect '(differences wanted)' 0
}

test_copied_line() {
  local presets=$XDG_CONFIG_HOME/depthwright/presets/outline settings

  mkdir -p -- "$presets"
  printf 'version=1\nwidth=6\ncolor=#2040c0\n' >"$presets/$odd_name.txt"
  settings="preset=$(shell_word "$odd_name") depth-layer=$(shell_word "$odd_name")"

  # Without its tag, the layer is found only through the setting.
  new_image
  run "(define depth (cadr (layers)))
       (gimp-item-set-name depth $(scheme_string "$odd_name"))
       (plug-in-depthwright-tag RUN-NONINTERACTIVE image depth \"role=none\")"
  open_dialog '^Outline' "(define before (snapshot)) $(effect outline INTERACTIVE "$settings")"
  copy_line width=6
  close_dialog alt+o
  run '(differences before)'
  ((value >= 5 * side && value <= 8 * side)) || fail "$value pixels of ink"

  repeats "$line"
  repeats "$(effect outline NONINTERACTIVE "$settings")"
}

# The chooser reads its folder in its own time.
choose_only_file() {
  is_closed "$1" || ! press "$1" Down Return sleep 0.5
}

# The folder holds only the picture when that is opened, and then only the pass.
test_add_pass_beside_picture() {
  mkdir -- "$profile/render"
  cp -- "$profile/picture.pgm" "$profile/render"
  run "(set! image (car (plug-in-depthwright-open RUN-NONINTERACTIVE
         \"$profile/render/picture.pgm\" \"role=color\")))"
  rm -- "$profile/render/picture.pgm"
  cp -- "$profile/depth.pgm" "$profile/render"
  open_dialog '^Add Pass' '(plug-in-depthwright-import RUN-INTERACTIVE image "" "")'
  await choose_only_file '^Add Pass'
  finish
  expect '(car (gimp-item-get-name (cadr (layers))))' '"depth.pgm"'
}

# No image has had a window. The chooser opens where the last test left it.
test_open_with_no_image() {
  mv -- "$profile/render/depth.pgm" "$profile/render/picture.pgm"
  press '^GNU Image' shift+F2
  await find_dialog '^Open Render Passes'
  await choose_only_file '^Open Render Passes'
  await find_dialog 'GIMP$'
}

# entry_opens TITLE KEY...: the keys start on the menu's first entry. In 2.10,
# Script-Fu lies below that menu.
entry_opens() {
  local to_menu=(alt+r sleep 0.3 key End)

  ((major > 2)) || to_menu+=(Up)
  press 'GIMP$' "${to_menu[@]}" Right "${@:2}" Return
  press "$1" Escape
  await is_closed "$1"
}

# GIMP would sort Looks after Light.
test_menu_order() {
  entry_opens '^Looks'
  entry_opens '^Edge Detect' Down Down Right
  entry_opens '^Decode' Down Down Down Down Down Right
}

# Users' locales sort the menu without its punctuation, unlike C.
unset LC_ALL
export LANG=C.UTF-8 LC_COLLATE=de_DE.UTF-8

start_gimp "$@"
write_map picture 200 200
write_map depth 51 204
run_tests pick-and-edit last-used first-use cancel close-during-render copied-line \
  add-pass-beside-picture open-with-no-image menu-order
