#!/usr/bin/env bash
# Prints the man page of causeway-cli, made from its own help. Usage: make_man_page.sh PROGRAM
set -euo pipefail
export LC_ALL=C.UTF-8
program=$1

echo ".TH CAUSEWAY-CLI 1 \"\" \"$("$program" --version)\""
cat <<'PAGE'
.SH NAME
causeway-cli \- make, bake, check, play and export Causeway levels
.SH SYNOPSIS
.B causeway-cli
.IR VERB " [" ARGUMENTS "] [" \fB\-\-json\fR ]
.SH DESCRIPTION
Does what the Causeway editor does, with no display.
MAP is a .cwlevel or a .cwmap. A point is x,y,z in metres, with Y up.
.SH VERBS
PAGE
for verb in $("$program" --help | awk '/^  / { print $1 }'); do
  echo ".SS $verb"
  "$program" "$verb" --help | sed -E 's/\\/\\e/g; s/-/\\-/g; s/°/\\(de/g; s/²/\\(S2/g; /^$/d
    s/^Usage: (.*)/.B \1/; t
    s/^ +((\\-o, )?[^ ]+( \\-\\-preset [a-z]+)?) +(.*)/.TP\n.B \1\n\\\&\4/; t
    s/^/.PP\n\\\&/'
done
cat <<'PAGE'
.SH EXIT STATUS
0 when done, 1 after a failure, which standard error explains, and 2 for wrong usage.
.SH SEE ALSO
.BR causeway (1)
PAGE
