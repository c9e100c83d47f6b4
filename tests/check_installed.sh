#!/usr/bin/env bash
# Uses Causeway as someone who installed it would. Prints TAP.
#
# With no argument it unpacks Debian packages of $CW_BUILD_DIR into a scratch folder, and checks
# those. With a prefix, such as /usr, it checks what is installed there.
set -uo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
count=0 failures=0

check() {
  count=$((count + 1))
  (set -e && "$1") >log 2>&1 </dev/null
  # Testing the subshell with `if` would turn its `set -e` off.
  local status=$?
  if ((status == 0)); then
    echo "ok $count $1"
  else
    failures=$((failures + 1))
    echo "not ok $count $1"
    tail -n 12 log | sed 's/^/# /'
  fi
}

packages_are_made() {
  "$CW_SOURCE_DIR/packaging/make_debs.sh" "$CW_BUILD_DIR" debs
  for deb in debs/*.deb; do dpkg-deb -x "$deb" root; done
  dpkg-deb -f debs/causeway_*.deb Depends | grep libgtk-4
  [[ $(dpkg-deb -f debs/causeway-cli_*.deb Depends) == *libassimp* ]]
  [[ $(dpkg-deb -f debs/causeway-cli_*.deb Depends) != *gtk* ]]
}

main_job_runs() {
  causeway-cli new yard.cwlevel --grid hex --cell 1
  causeway-cli edit yard.cwlevel - <<'END'
{"op": "fill", "rect": [0, 0, 30, 30], "material": "grass"}
{"op": "fill", "rect": [14, 0, 17, 20], "bottom": 0, "top": 3}
{"op": "place", "type": "player_start", "at": [5, 0, 5]}
{"op": "place", "type": "dummy", "at": [25, 0, 5]}
END
  causeway-cli check yard.cwlevel
  causeway-cli export yard.cwlevel -o yard.cwmap
  causeway-cli export yard.cwlevel -o yard.navmesh
  rm yard.cwlevel
  causeway-cli path yard.cwmap --from 5,0,5 --to 25,0,5 | grep reached
  causeway-cli info "$prefix/share/causeway/samples/keep.cwlevel"
}

only_the_api_is_exported() {
  diff <(nm -D --defined-only "$libraries/libcauseway.so" | awk '$2 != "A" { sub(/@.*/, ""); print $3 }' | sort) \
    <(grep -oE 'causeway_[a-z_]+\(' "$prefix/include/causeway/causeway.h" | tr -d '(' | sort -u)
  ldd "$libraries/libcauseway.so" "$prefix/bin/causeway-cli" >linked
  [[ $(<linked) != *libgtk* ]]
  [[ ! $(ldd "$libraries/libcauseway.so") =~ epoxy|openal|assimp ]]
}

sample_game_plays() {
  read -ra flags < <(pkg-config --define-variable=prefix="$prefix" --cflags --libs causeway)
  cc -std=c99 -pedantic -Wall -Wextra -Werror "$prefix/share/causeway/samples/game/hunt.c" "${flags[@]}" -lm -o hunt
  c++ -fsyntax-only -x c++ -I "$prefix/include" "$prefix/include/causeway/causeway.h"
  # The dummy is behind the wall, so a score needs the path, the steps and the events.
  ./hunt yard.cwmap <<<fff | grep 'Score 0,'
  ./hunt yard.cwmap <<<hhhhhhhhhhhhhhhhhhhhhhhhff | grep 'Score [1-9]'
  echo '{"time": 0, "forward": 1}' >inputs
  hash=$(causeway-cli play yard.cwmap --seconds 1 --inputs inputs | awk '/State hash/ { print $3 }')
  ./hunt yard.cwmap <<<ww | grep "state $hash"
}

tower_defence_reroutes() {
  read -ra flags < <(pkg-config --define-variable=prefix="$prefix" --cflags --libs causeway)
  cc -std=c99 -pedantic -Wall -Wextra -Werror "$prefix/share/causeway/samples/game/towers.c" "${flags[@]}" -lm -o towers
  causeway-cli new field.cwlevel --grid square --cell 1
  causeway-cli edit field.cwlevel - <<'END'
{"op": "fill", "rect": [0, 0, 80, 60], "material": "grass"}
{"op": "place", "type": "spawner", "at": [17, 0, 30]}
{"op": "place", "type": "player_start", "at": [75, 0, 30]}
END
  causeway-cli export field.cwlevel -o field.cwmap
  printf 'wall 45 0 45 55\nwall 45 55 45 60\ntower 60 42\nwait 300\n' | ./towers field.cwmap | grep -v '^[.#r!@]' | tee told
  # From the camp's middle that is 58 m, and round the wall's end 2 * hypot(29, 26) = 78 m.
  grep -E '500 raiders, 5[89] m away' told
  grep -E '500 raiders, (7[89]|80) m away' told
  grep 'no way in' told
  grep -E ' 0 raiders, 0 m away; [1-9][0-9]* slain, [1-9]' told
}

lua_calls_the_library() {
  luajit "$prefix/share/causeway/samples/game/detour.lua" "$prefix/include/causeway/causeway.h" yard.cwmap 2 0 25 12 0 25 | tee told
  awk '{ metres[$1] = $2 } END { exit !(metres["before"] == 10 && metres["after"] > 11.5 && metres["after"] < 12.5) }' told
  # A game loads the built-in scripts, which must not get the functions of the caller's Lua.
  luajit -e 'local ffi = require("ffi")
    ffi.cdef("void *causeway_open(const char *), *causeway_start(void *, unsigned);")
    local causeway = ffi.load("libcauseway.so.0")
    assert(causeway.causeway_start(causeway.causeway_open("yard.cwmap"), 0) ~= nil)'
}

released_program_runs() {
  mkdir -p released/causeway
  cp "$CW_SOURCE_DIR/tests/released/causeway-1.h" released/causeway/causeway.h
  cc -I released -x c "$CW_SOURCE_DIR/tests/released/hunt-1.txt" -x none -L "$libraries" -lcauseway -lm -o old_hunt
  diff <(./old_hunt yard.cwmap <<<hhhhhhhhhhhhhhhhhhhhhhhhff) <(./hunt yard.cwmap <<<hhhhhhhhhhhhhhhhhhhhhhhhff)
  ./old_hunt "$CW_SOURCE_DIR/tests/released/package-1.cwmap" <<<ww | grep 'Score 0, state'
}

plain_detour_reads_the_navmesh() {
  c++ "$prefix/share/causeway/samples/game/plain_detour.cpp" -I /usr/include/recastnavigation -lDetour -o plain_detour
  theirs=$(./plain_detour yard.navmesh 5 0 5 25 0 5)
  ours=$(causeway-cli path yard.cwmap --from 5,0,5 --to 25,0,5 | awk '/reached/ { print $2 }')
  echo "$theirs $ours" | awk '{ print } $1 < 0.99 * $2 || $1 > 1.1 * $2 { exit 1 }'
}

manuals_and_completion_work() {
  zcat -f "$prefix"/share/man/man1/causeway.1* | grep SYNOPSIS
  zcat -f "$prefix"/share/man/man1/causeway-cli.1* | grep -F '\-\-layer\-height'
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/causeway-cli"
  [[ $(completed expo) == export && $(completed export --pr) == --preset ]]
  [[ $(completed new --grid he) == 'hex hex-flat' ]]
}

completed() {
  COMP_WORDS=(causeway-cli "$@") COMP_CWORD=$#
  _causeway_cli causeway-cli "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}

desktop_files_are_valid() {
  desktop-file-validate "$prefix/share/applications/org.causeway.Editor.desktop"
  appstreamcli validate --no-net "$prefix/share/metainfo/org.causeway.Editor.metainfo.xml"
  [[ -f $prefix/share/icons/hicolor/scalable/apps/org.causeway.Editor.svg ]]
}

# `gio open` is what a file manager does on a double click.
double_click_opens_a_level() {
  cp "$prefix/share/causeway/samples/causeway.cwlevel" 'Été 2.CWLEVEL'
  # shellcheck disable=SC2016
  GTK_A11Y=none GSK_RENDERER=cairo DBUS_SESSION_BUS_ADDRESS=disabled: ALSOFT_DRIVERS=null xvfb-run -a bash -ec '
    gio open "Été 2.CWLEVEL"
    kill "$(xdotool getwindowpid "$(timeout 30 xdotool search --sync --limit 1 --name "2.CWLEVEL")")"'
}

prefix=${1:-}
if [[ -z $prefix ]]; then
  check packages_are_made
  prefix=$(dirname "$(find "$scratch/root" -type d -name bin)")
  # Installing does this, through the triggers of other packages.
  update-mime-database -n "$prefix/share/mime" 2>/dev/null
  update-desktop-database "$prefix/share/applications"
fi
libraries=$(dirname "$(find "$prefix"/lib* -name libcauseway.so | head -n 1)")
export HOME=$scratch PATH=$prefix/bin:$PATH LD_LIBRARY_PATH=$libraries PKG_CONFIG_PATH=$libraries/pkgconfig
export XDG_DATA_DIRS=$prefix/share:/usr/share LC_ALL=C.UTF-8
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME WAYLAND_DISPLAY

check main_job_runs
check only_the_api_is_exported
check sample_game_plays
check tower_defence_reroutes
check lua_calls_the_library
[[ -z ${CW_SOURCE_DIR:-} ]] || check released_program_runs
check plain_detour_reads_the_navmesh
check manuals_and_completion_work
check desktop_files_are_valid
check double_click_opens_a_level
echo "1..$count"
((failures == 0))
