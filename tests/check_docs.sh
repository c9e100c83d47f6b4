#!/usr/bin/env bash
# Runs the commands that each page of the manual shows, in a folder with the samples, and follows its
# links. Blocks that build or install something are left to the tests of those. Prints TAP.
set -uo pipefail
cd "$CW_SOURCE_DIR" || exit 1
export PATH=$CW_BUILD_DIR/editor/cli:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

commands_of() {
  awk '/^```sh$/ { inside = 1; block = ""; next }
       inside && /^```/ { inside = 0; if (block !~ /\.\/dev |meson |npm |sudo |pkg-config/) printf "%s", block }
       inside { block = block $0 "\n" }' "$1"
}

has_anchor() {
  sed -nE 's/^#+ //p' "$1" | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9 _\n-' | tr ' ' '-' | grep -qx -- "$2"
}

broken_links() {
  local link target
  grep -oE '\]\([^):]+\)' "$1" | tr -d '])(' | while read -r link; do
    target=$(dirname "$1")/${link%%#*}
    [[ $link == \#* ]] && target=$1
    [[ -e $target ]] && { [[ $link != *\#* ]] || has_anchor "$target" "${link#*#}"; } || echo "broken link: $link"
  done
}

count=0
while read -r page; do
  count=$((count + 1))
  mkdir "$scratch/$count"
  cp -r samples "$scratch/$count/"
  ln -s "$CW_BUILD_DIR" "$scratch/$count/build"
  commands=$(commands_of "$page")
  broken=$(broken_links "$page")
  if output=$(cd "$scratch/$count" && bash -ec "$commands" 2>&1 </dev/null) && [[ -z $broken ]]; then
    echo "ok $count $page"
  else
    echo "not ok $count $page"
    printf '%s\n%s\n' "$broken" "$output" | tail -n 8 | sed 's/^/# /'
  fi
done < <(find README.md docs -name '*.md' | sort)
echo "1..$count"
