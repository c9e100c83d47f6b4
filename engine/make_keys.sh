#!/usr/bin/env bash
# Prints a header with a constant for the name of each field in the tables under some folders.
# Usage: make_keys.sh FOLDER...
set -euo pipefail
echo '#pragma once'
grep -rhoE --include='*.[ch]' '"[a-z_0-9]+", +CW_FIELD_' "$@" | cut -d '"' -f 2 | LC_ALL=C sort -u |
  awk '{ printf "#define CW_KEY_%s \"%s\"\n", toupper($0), $0 }'
