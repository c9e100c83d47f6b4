#!/usr/bin/env bash
# Prints the GResource list of the icons in this folder.
set -euo pipefail
cd "$(dirname "$0")"
echo '<gresources>'
echo '<gresource prefix="/org/causeway/Editor/icons/scalable/actions">'
printf '<file>%s</file>\n' cw-*.svg
echo '</gresource>'
echo '<gresource prefix="/org/causeway/Editor/icons/scalable/apps">'
echo '<file>org.causeway.Editor.svg</file>'
echo '</gresource>'
echo '</gresources>'
