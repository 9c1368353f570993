# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Starts a real GIMP on a private profile, and works it through Script-Fu and
# its dialogs through xdotool. Every wait is for a condition.

readonly patience=120 # seconds

# shellcheck source=tests/gimp/profile.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../gimp/profile.sh"

# Its --sync would wait for ever.
xdotool() {
  timeout "$patience" xdotool "$@"
}

fail() {
  echo "Bail out! ${FUNCNAME[*]:1}: $*"
  exit 1
} >&3

exec 3>&1

await() {
  local end=$((SECONDS + patience))

  until "$@"; do
    ((SECONDS < end)) || fail "still not true: $*"
    kill -0 "$gimp_pid" || fail 'GIMP has gone'
    sleep 0.05
  done
}

clean_up() {
  kill "$gimp_pid" || true
  wait || true

  # Script-Fu would outlive GIMP, waiting at the bell.
  echo '(quit)' >"$profile/request"
  : <>"$profile/bell"
  cat -- "$profile/log" >&2
  rm -rf -- "$profile"
}

# start_gimp PLUG-IN GIMP-PLUG-INS GIMP [OPTION]...: sets $major to its version.
start_gimp() {
  local here plugin=$1 stock=$2
  shift 2

  here=$(dirname -- "${BASH_SOURCE[0]}")
  new_profile "$plugin" "$stock" script-fu
  cp -- "$here/server.scm" "$here"/../gimp/{menurc,shortcutsrc} "$profile"
  mkfifo -- "$profile/bell"

  major=$("$1" --version | grep -Eom1 '[0-9]+' | sed -n 1p)
  if ((major > 2)); then
    skip_welcome
    set -- "$@" --batch-interpreter=plug-in-script-fu-eval
  fi

  export XDG_CONFIG_HOME=$profile/config NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory
  BABL_INHIBIT_CACHE=1 timeout --foreground -k 10 1100 \
    "$@" --new-instance --no-splash --no-data --no-fonts --console-messages \
    --stack-trace-mode=never \
    -b "(load \"$profile/server.scm\") (serve \"$profile\")" \
    >"$profile/log" 2>&1 3>&- &
  gimp_pid=$!
  trap clean_up EXIT
}

check_log() {
  if grep -q 'Plug-in crashed' "$profile/log" ||
    "$(dirname -- "${BASH_SOURCE[0]}")/../gimp/log-shows-bug.sh" <"$profile/log"; then
    fail 'a plug-in crashed or warned of a bug'
  fi
}

# Hands GIMP an expression, without waiting for its value.
begin() {
  rm -f -- "$profile/reply"
  printf '(begin %s)\n' "$1" >"$profile/request"
  timeout "$patience" tee -- "$profile/bell" </dev/null || fail 'GIMP does not listen'
}

finish() {
  await test -s "$profile/reply"
  value=$(<"$profile/reply")
}

run() {
  begin "$1"
  finish
  [[ $value != error ]] || fail "failed: $1"
}

expect() {
  run "$1"
  [[ $value == "$2" ]] || fail "$1 is $value, not $2"
}

find_dialog() {
  dialog=$(xdotool search --limit 1 --onlyvisible --name "$1" 2>/dev/null)
}

# open_dialog TITLE EXPRESSION. No window manager runs to give it the focus.
open_dialog() {
  begin "$2"
  await find_dialog "$1"
  xdotool windowfocus --sync "$dialog"
}

# press TITLE KEY...
press() {
  await find_dialog "$1"
  xdotool windowfocus --sync "$dialog" key "${@:2}"
}

is_closed() {
  ! find_dialog "$1"
}

close_dialog() {
  xdotool key "$@"
  finish
}

dialog_size() {
  xdotool getwindowgeometry --shell "$dialog" | sed -n "s/^$1=//p"
}

# click_button N: 0 is OK, and 1 Cancel. A click acts at once, where GTK holds
# back a key's for a moment.
click_button() {
  click $(($(dialog_size WIDTH) - 50 - 92 * $1)) $(($(dialog_size HEIGHT) - 26))
}

# Copy As is clicked, since its mnemonic opens the menu only after a delay.
copy_matches() {
  xdotool mousemove --window "$dialog" 50 $(($(dialog_size HEIGHT) - 26)) click 1 key s
  line=$(timeout "$patience" "$DW_CLIPBOARD") && [[ $line == *"$1"* ]]
}

# Copy as Script-Fu, into $line, which must come to hold the text.
copy_line() {
  await copy_matches "$1"
}

click() {
  xdotool mousemove --window "$dialog" "$1" "$2" click 1
}

click_gives() {
  click "$1" "$2"
  copy_matches "$3"
}

# pick X Y TEXT. A click does nothing until the passes have been read. The last
# one takes the focus back from Copy As.
pick() {
  await click_gives "$@"
  click "$1" "$2"
}

# As a word of the settings, and as a Script-Fu string.
shell_word() {
  printf "'%s'" "${1//\'/\'\\\'\'}"
}

scheme_string() {
  local text=${1//\\/\\\\}

  printf '"%s"' "${text//\"/\\\"}"
}

run_tests() {
  local name count=0

  echo "1..$#"
  for name; do
    "test_${name//-/_}"
    check_log
    echo "ok $((++count)) /window/$name"
  done
}
