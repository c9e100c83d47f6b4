#!/usr/bin/env bash
# Fails if a module includes one that isn't beneath it, or a toolkit where none belongs.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A beneath
beneath[base]=''
beneath[world]='base'
beneath[gen]="world ${beneath[world]}"
beneath[nav]="world ${beneath[world]}"
beneath[sim]="gen nav ${beneath[nav]}"
beneath[formats]="sim ${beneath[sim]}"
beneath[effects]="sim ${beneath[sim]}"
beneath[render]="effects ${beneath[effects]}"
beneath[audio]="effects ${beneath[effects]}"
beneath[api]="formats ${beneath[formats]}"
beneath[include]=''
beneath[import]="formats ${beneath[formats]}"
beneath[document]="formats import render audio effects ${beneath[formats]}"
beneath[charts]="document ${beneath[document]}"
beneath[cli]="charts ${beneath[charts]}"
beneath[tools]="document ${beneath[document]}"
beneath[app]="charts tools ${beneath[tools]}"

status=0
refuse() {
  if grep -rnE "$2" "$1" | grep -vE "$3"; then
    echo "^ $4" >&2
    status=1
  fi
}

for folder in engine/*/ editor/*/; do
  module=$(basename "$folder")
  allowed="$module resources ${beneath[$module]?is not listed in $0}"
  allowed=${allowed% }
  refuse "$folder" '^#include "' "#include \"(${allowed// /|})/" "$module may include only: $allowed"
  [[ $module == app ]] || refuse "$folder" '^#include <(gtk/|gdk/|adwaita)' '^$' 'GTK belongs in editor/app'
  [[ $module == render || $module == app ]] || refuse "$folder" '^#include <epoxy/' '^$' 'OpenGL belongs in engine/render'
  [[ $module == audio ]] || refuse "$folder" '^#include <AL/' '^$' 'OpenAL belongs in engine/audio'
done
exit $status
