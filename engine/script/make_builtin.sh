#!/usr/bin/env bash
# Prints a C table of the names and texts of Lua files.
# Usage: make_builtin.sh FILE...
set -euo pipefail
echo '#include "script/script.h"'
echo 'const CwBuiltinScript cw_builtin_scripts[] = {'
for file in "$@"; do
  echo "{\"$(basename "$file" .lua)\","
  sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
  echo '},'
done
echo '{NULL}};'
