# Completion for salon. The commands and their flags come from its own help, so they are never out of date.

_salon_offer() {
  local word
  while IFS= read -r word; do
    [[ $word == "${current//\\/}"* ]] && COMPREPLY+=("$(printf %q "$word")")
  done
}

_salon_files() {
  compopt -o filenames 2>/dev/null
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$1" -- "$current")
}

# Offers what `salon list` or `salon tags` prints after its counts.
_salon_names() {
  _salon_offer < <("$salon" "${library[@]}" "$1" 2>/dev/null | sed 's/^ *[0-9]*  //')
}

_salon() {
  local salon=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local commands command= library=() index operands=0
  commands=$(LC_ALL=C "$salon" --help | sed -n 's/^  salon \([a-z]\+\).*/\1/p')
  for ((index = 1; index < COMP_CWORD; index++)); do
    [[ ${COMP_WORDS[index]} == --library ]] && library=(--library "${COMP_WORDS[index + 1]/#\~/$HOME}")
    [[ -n $command && ${COMP_WORDS[index]} != -* &&
      ! ${COMP_WORDS[index - 1]} =~ ^--(library|model|by|format|paper|layout|in|before|size|encode|quality|names)$ ]] && ((++operands))
    [[ -z $command ]] && command=$(grep -Fx -- "${COMP_WORDS[index]}" <<<"$commands")
  done
  COMPREPLY=()
  if [[ $current == -* ]]; then
    if [[ -n $command ]]; then
      _salon_offer < <(LC_ALL=C "$salon" "$command" --help | grep -o -- '--[a-z-]\+' | sort -u)
    else
      _salon_offer < <(printf '%s\n' --gallery --help --library --model --version)
    fi
    return
  fi
  case $previous in
  --library | --model) _salon_files -d ;;
  --like) _salon_files -f ;;
  --by) _salon_offer < <(printf '%s\n' name taken added colour likeness) ;;
  --format) _salon_offer < <(printf '%s\n' folder pdf html image salon) ;;
  --paper) _salon_offer < <(printf '%s\n' a4 letter a3 a5 square) ;;
  --layout) _salon_offer < <(printf '%s\n' sheet single book) ;;
  --encode) _salon_offer < <(printf '%s\n' jpeg png webp) ;;
  --shape) _salon_offer < <(printf '%s\n' free wide landscape square portrait) ;;
  --flag) _salon_offer < <(printf '%s\n' pick reject none) ;;
  --rotate) _salon_offer < <(printf '%s\n' 90 180 270) ;;
  --tag | --untag) _salon_names tags ;;
  --gallery | --to | --in | --copy-of) [[ $command == restore ]] || _salon_names list ;;
  *)
    if [[ $command =~ ^(add|blank|list|rename|sort|export|gallery|sections?)$ && $operands == 0 ]]; then
      _salon_names list
      return 0
    fi
    [[ $command =~ ^(retag|untag)$ ]] && _salon_names tags
    [[ -z $command ]] && _salon_offer <<<"$commands"
    [[ $command =~ ^(|add|backup|export|import)$ ]] && _salon_files -f
    ;;
  esac
  return 0
}

complete -F _salon salon
