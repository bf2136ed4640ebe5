#compdef worldbake
# Completion for zsh, written by `worldbake gen completion zsh`.

# Completes what follows the words of a command or a group.
_worldbake_after() {
  local -a next specs
  case $1 in
    # commands
  esac
  if ((${#next} > 0 && CURRENT > 2)); then
    local word=${words[2]}
    shift words
    ((CURRENT--))
    _worldbake_after "${1:+$1 }$word"
  elif ((${#next} > 0)) && [[ $PREFIX != -* ]]; then
    _describe command next
  else
    [[ -z $1 ]] && specs+=('(- *)--version[Print the version]')
    _arguments -S '(- *)'{-h,--help}'[Print help]' "${specs[@]}"
  fi
}

_worldbake() {
  _worldbake_after ''
}

# It works both from a folder in $fpath and when sourced.
if [[ ${zsh_eval_context[-1]} == loadautofunc ]]; then
  _worldbake "$@"
else
  compdef _worldbake worldbake
fi
