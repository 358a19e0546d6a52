# Completion for salon. The program itself lists the candidates, one a line with a tab before any description.
# The last line says what else fits: "files", "folders" or "nothing".

_salon() {
  local current=${COMP_WORDS[COMP_CWORD]} lines line word
  local words=("${COMP_WORDS[@]:1:COMP_CWORD}")
  words=("${words[@]//[\\\"\']/}")
  # Bash makes a word of the sign in --flag=value.
  [[ $current != = ]] || words+=("")
  local typed=${words[-1]}
  mapfile -t lines < <("${COMP_WORDS[0]}" --complete "${words[@]}" 2>/dev/null)
  COMPREPLY=()
  ((${#lines[@]} > 0)) || return 0
  case ${lines[-1]} in
  files) mapfile -t COMPREPLY < <(compgen -f -- "$typed") ;;
  folders) mapfile -t COMPREPLY < <(compgen -d -- "$typed") ;;
  esac
  # Readline quotes file names itself, and then the other words too.
  local has_files=${#COMPREPLY[@]}
  ((has_files == 0)) || compopt -o filenames 2>/dev/null
  for line in "${lines[@]:0:${#lines[@]}-1}"; do
    word=${line%%$'\t'*}
    ((has_files > 0)) || [[ $current == [\"\']* ]] || printf -v word %q "$word"
    COMPREPLY+=("$word")
  done
}

complete -F _salon salon
