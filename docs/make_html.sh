#!/usr/bin/env bash
# Turns the README and docs/ into the web pages that F1 opens.
# Usage: make_html.sh SOURCE_FOLDER OUTPUT_FOLDER DEPENDENCY_FILE
set -euo pipefail
source_folder=$1 output=$2 dependencies=$3
mapfile -t pages < <(cd "$source_folder" && find README.md docs -name '*.md')

rm -rf "$output"
for page in "${pages[@]}"; do
  mkdir -p "$output/$(dirname "$page")"
  top=$(realpath --relative-to="$output/$(dirname "$page")" "$output")
  {
    echo '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
    echo '<meta name="viewport" content="width=device-width">'
    echo "<title>$(sed -n '1s/^# //p' "$source_folder/$page")</title>"
    echo "<link rel=\"stylesheet\" href=\"$top/docs/manual.css\">"
    echo "<nav><a href=\"$top/README.html#the-manual\">Causeway manual</a></nav>"
    # Links lead to pages, and headings get the anchors that they have on a code host.
    cmark-gfm --extension table "$source_folder/$page" |
      sed -E 's/(href="[^":]*)\.md/\1.html/g' |
      awk '/^<h[23]>/ { id = tolower($0); gsub(/<[^>]*>|[^a-z0-9 _-]/, "", id); gsub(/ /, "-", id)
                        sub(/>/, " id=\"" id "\">") } 1'
  } >"$output/${page%.md}.html"
done
cp -r "$source_folder/docs/pictures" "$source_folder/docs/manual.css" "$output/docs/"
cp "$source_folder/LICENSE" "$output/"
{
  printf '%s:' "$output"
  find "$source_folder/README.md" "$source_folder/docs" | sed 's/ /\\ /g; s/^/ /' | tr -d '\n'
  echo
} >"$dependencies"
