#!/usr/bin/env bash
# Prints a C table of every `const TYPE name = ` that the files define, in their order. So a new entity
# type, system, operation, check or tool is a file and its line in meson.build.
# Usage: make_table.sh HEADER TYPE TABLE FILE...
set -euo pipefail
header=$1 type=$2 table=$3
shift 3
mapfile -t names < <(sed -nE "s/^const $type (cw_[a-z_0-9]+) =.*/\1/p" "$@")
echo "#include \"$header\""
for name in "${names[@]}"; do
  echo "extern const $type $name;"
done
echo "const $type *const ${table}[] = {$(printf '&%s, ' "${names[@]}")NULL};"
