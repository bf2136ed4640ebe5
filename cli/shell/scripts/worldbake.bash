# Completion for bash, written by `worldbake gen completion bash`.
# shellcheck shell=bash

# Sets `commands` to what can follow these words, or `specs` to a command's options. A spec is a
# flag, or nothing for an argument; then a colon; then choices, <file>, <folder> or <switch>.
_worldbake_look_up() {
  commands=() specs=()
  case $1 in
    # commands
    *) ;;
  esac
}

_worldbake_offer() {
  local values=$1 typed=$2 action=(-W "$1") match
  case $values in
    '<file>') action=(-f) ;;
    '<folder>') action=(-d) ;;
  esac
  [[ $values == '<'* ]] && compopt -o filenames 2>/dev/null
  while IFS= read -r match; do
    COMPREPLY+=("$match")
  done < <(compgen "${action[@]}" -- "$typed")
}

# Sets `values` to what follows the colon of a flag's spec.
_worldbake_find_flag() {
  local spec
  values='<switch>'
  for spec in "${specs[@]}"; do
    [[ $spec == "$1":* ]] && values=${spec#*:}
  done
}

_worldbake() {
  local typed=$2 command='' word spec values='<switch>' position=0
  local -a commands specs flags=(--help) arguments=()
  COMPREPLY=()
  _worldbake_look_up ''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == = ]]; then
      continue # Bash splits --flag=value in three.
    elif [[ $values != '<switch>' ]]; then
      values='<switch>'
    elif [[ $word == -* ]]; then
      _worldbake_find_flag "$word"
    elif ((${#commands[@]} > 0)); then
      command+=${command:+ }$word
      _worldbake_look_up "$command"
    else
      position=$((position + 1))
    fi
  done

  [[ -z $command ]] && flags+=(--version)
  for spec in "${specs[@]}"; do
    case $spec in
      --*) flags+=("${spec%%:*}") ;;
      :*) arguments+=("${spec#:}") ;;
    esac
  done
  if [[ $values != '<switch>' ]]; then
    _worldbake_offer "$values" "$typed"
  elif [[ $typed != -* ]] && ((${#commands[@]} > 0)); then
    _worldbake_offer "${commands[*]}" "$typed"
  elif [[ $typed != -* ]] && ((position < ${#arguments[@]})); then
    _worldbake_offer "${arguments[position]}" "$typed"
  else
    _worldbake_offer "${flags[*]}" "$typed"
  fi
}

complete -F _worldbake worldbake
