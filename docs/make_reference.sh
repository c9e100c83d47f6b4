#!/usr/bin/env bash
# Prints the API's reference, docs/api.md, from its header. A comment that stands alone begins a
# section, and what follows it is shown as it is.
set -euo pipefail
awk '
  function text_of(comment) {
    gsub(/^\/\* | \*\/\n$/, "", comment)
    gsub(/\n \* ?/, "\n", comment)
    gsub(/causeway_[a-z_]+\(\)/, "`&`", comment)
    return comment
  }
  function end_code() {
    sub(/\n+$/, "", code)
    if (code != "") printf "\n```c\n%s\n```\n", code
    code = ""
  }
  BEGIN { RS = ""; print "# The C API\n\nThis page is made from `causeway/causeway.h`. [In a game](games.md) is the guide." }
  NR == 1 { sub(/\n#ifndef.*/, "\n"); printf "\n%s\n", text_of($0); next }
  /^#(include|ifdef|endif)/ { next }
  /^\/\*/ && index($0, "*/") == length($0) - 1 { end_code(); printf "\n## %s\n", text_of($0 "\n"); next }
  { code = code $0 "\n\n" }
  END { end_code() }
' "$(dirname "$0")/../engine/include/causeway/causeway.h"
