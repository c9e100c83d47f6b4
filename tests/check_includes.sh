#!/usr/bin/env bash
# Fails if a folder includes one that isn't beneath it, files form a cycle, a type's name is defined
# twice, or a library is used where it doesn't belong.
set -euo pipefail
cd "$(dirname "$0")/.."

# Each may include those before it.
folders=(include/causeway base script schema assets world gen art merge
  nav/bake nav/query nav/crowd nav/diagnose nav/draw
  sim/arena sim/weapons sim/player sim sim/logic sim/npc net bots present
  formats formats/tiled online edit edit/ops api import import/gltf audio render
  document/checks document charts cli workbench play session tools
  app/widgets app/dialogs app/viewport app/panels app/shell app)

status=0
refuse() {
  [[ -z $2 ]] || { printf '%s\n^ %s\n' "$2" "$1" >&2 && status=1; }
}

search() {
  grep -rnE --include='*.[ch]' --include='*.cpp' "$1" engine editor || true
}

# A line for each include: the file and what it includes, both without extension or top folder.
includes=$(search '^#include ".*/.*"' | grep -v '"resources/' |
  sed -E 's|^[a-z]+/(.*)\.[a-z]+:[0-9]+:#include "(.*)\.h".*|\1 \2|')

refuse "a folder may include only those before it in $0" "$(awk -v list="${folders[*]}" '
  function rank_of(file) { sub("/[^/]*$", "", file); return rank[file] }
  BEGIN { for (i = split(list, names); i > 0; i--) rank[names[i]] = i }
  !rank_of($1) || rank_of($2) > rank_of($1)' <<<"$includes")"
refuse 'files may form no cycle' "$(tsort <<<"$includes" 2>&1 >/dev/null || true)"
refuse 'a type is defined once' "$(search '^(\} |struct _?|typedef [^{(]* \*?|typedef .*\(\*)Cw[A-Za-z0-9]+( \{|;|\))' |
  grep -vE 'typedef struct _?Cw|\.c(pp)?:[0-9]+:\} Cw[A-Za-z]+Class' |
  sed -E 's/.*(\} |struct _?|\(\*| \*?)(Cw[A-Za-z0-9]+)( \{|;|\)\().*/\2/' | sort | uniq -d)"

refuse 'GTK belongs in editor/app' "$(search '^#include <(gtk/|gdk/|adwaita)' | grep -v '^editor/app/' || true)"
refuse 'what later toolkits deprecate belongs in deprecated.c' "$(search 'adw_(preferences_window|show_about)_|gtk_(color_chooser|file_chooser|style_context|widget_translate)_' | grep -v /deprecated.c: || true)"
refuse 'OpenGL belongs in engine/render' "$(search '^#include <epoxy/' | grep -vE '^(engine/render|editor/app)/' || true)"
refuse 'OpenAL belongs in engine/audio' "$(search '^#include <AL/' | grep -v '^engine/audio/' || true)"
refuse 'ENet belongs in engine/online' "$(search '^#include <enet/' | grep -v '^engine/online/' || true)"
refuse 'import, audio and rendering are libraries of their own' "$(search '^#include "(import|audio|render)/' | grep -E '^engine/(audio|render)/.*"import/|^engine/render/.*"audio/' || true)"
refuse 'threads come from base/jobs.h' "$(search 'pthread_create|g_thread_(new|pool)|g_task_run_in_thread' | grep -v '^engine/base/jobs.c' || true)"
refuse "a part's fields are read by their CW_KEY_ constants" "$(search 'cw_part_(get|number|bool|text)\([^()]*, "')"
exit $status
