# shellcheck shell=bash
# Completes verbs, flags and their choices from the program's own help; all else is a file.
_causeway_cli() {
  local word=$2 before=$3 words
  if ((COMP_CWORD == 1)); then
    words=$(LC_ALL=C "$1" --help | awk '/^  / { print $1 }')
  elif [[ $word == -* ]]; then
    words="--help $(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-o, )?(--[a-z-]+).*/\2/p')"
  else
    words=$(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      awk -v flag="$before" '$1 == flag && match($0, /[a-z_-]+(\|[a-z_-]+)+/) { print substr($0, RSTART, RLENGTH) }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words//|/ }" -- "$word")
}
complete -o default -F _causeway_cli causeway-cli
