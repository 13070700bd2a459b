# shellcheck shell=bash disable=SC2016,SC2030,SC2031,SC2141,SC2154
# Read by an agent's bash or zsh before each command. It defines a function for each program that the command names.
# Functions are not inherited, so scripts never meet them, and the agent's permission rules see the command as typed.

# $1 is the text of the command.
__cx_arm() {
  local text=$1 word before='' names='' globs='' IFS=$' \t\n;&|()<>\'"`\\'
  case "$text " in
    # `kill $!` would end the function and leave the program, and `command -v` would find the function.
    *'$!'* | *[!\&\|\<\>]\&[[:space:]\)\'\"]* | *'command -'[vV]*) return 0 ;;
  esac
  case $text in *\|*head* | *\|*tail*) __cx_paged=1 ;; *) __cx_paged='' ;; esac
  # The middle of a long command is a here-document.
  [ "${#text}" -le 4000 ] || text="${text:0:2000} ${text: -2000}"
  if [ -n "${ZSH_VERSION-}" ]; then setopt local_options sh_word_split no_glob; else
    case $- in *f*) ;; *) globs=1 && set -f ;; esac
  fi
  for word in $text; do
    case "$before $word" in 'set -'*x* | '-o xtrace') names='' && break ;; esac
    case ${ZSH_VERSION:+zsh:}$before in
      # These would describe the function, and zsh cannot time one.
      type | hash | zsh:type | zsh:hash | zsh:which | zsh:whence | zsh:where | zsh:time)
        if [[ $word == [-\$]* || $word == *=* ]] || __cx_covers "$word"; then names='' && break; fi
        ;;
    esac
    if __cx_covers "$word"; then names="$names $word"; fi
    before=$word
  done
  if [ -n "$names" ] && __cx_identify; then
    __cx_agents=$__cx_stdout __cx_calls=0
    for word in $names; do
      # The client's own `grep` and `find` are functions, and stay. With `||`, an ERR trap fires only for the caller.
      typeset -f "$word" >/dev/null || eval "function $word { __cx_run $word \"\$@\" || return \$?; }"
    done
  fi
  [ -z "$globs" ] || set +f
}

__cx_covers() {
  local stem=${1%%[0-9]*}
  case $1 in
    '' | -* | *[!A-Za-z0-9_./+@-]*) return 1 ;;
    ./?* | ../?* | */*.sh | *bin/?*) return 0 ;;
    */*) [ -f "$1" ] && [ -x "$1" ] ;;
    # Such as python3.12 and gcc-14.
    *[0-9]) [[ $__cx_programs == *" $1 "* || $__cx_programs == *" ${stem%-} "* ]] ;;
    *) [[ $__cx_programs == *" $1 "* ]] ;;
  esac
}

# Names what stdout is open on. Holding a copy of it to compare with would let a daemon keep the agent's pipe open.
__cx_identify() {
  [ -e /dev/fd/1 ] || return 1
  # zsh's `exec` would run a function called ls.
  { __cx_stdout=$(PATH=/bin:/usr/bin:${PATH-} && unset -f ls; exec ls -Lid /dev/fd/3); } 2>/dev/null 3>&1 || return 1
  [ ! -f /dev/fd/1 ] || __cx_stdout="file $__cx_stdout"
}

__cx_run() {
  # The program inherits a local that has the name of an exported variable.
  local __cx_reader=''
  # A loop would pay for Node's start on every turn.
  if [ "$((__cx_calls += 1))" -le 20 ] && __cx_suits "$@" && __cx_identify; then
    if [ "$__cx_stdout" = "$__cx_agents" ]; then __cx_reader=agent
    elif [ -n "$__cx_paged" ] && [ -p /dev/fd/1 ]; then __cx_reader=pager
    fi
  fi
  if [ -n "$__cx_reader" ] && __cx_ready; then
    _CX_READER=$__cx_reader _CX_NODE=$__cx_node command "$__cx_program" -- "$@"
  elif [ -n "${BASH_VERSION-}" ] && ! type -P -- "$1" >/dev/null; then
    # From here, bash would name this file in its complaint.
    command "$BASH" -c '"$@"' "$0" "$@"
  else
    command "$@"
  fi
}

# Would cx start the same program as the shell, and is its output more than the answer to a line of code?
__cx_suits() {
  local start=''
  case "${1##*/} ${2:--}" in python*' -' | python*' -c' | 'node -' | 'node -'[ep]) return 1 ;; esac
  case $1 in
    */*)
      # The shell itself runs a script that has no `#!`, and says best that an interpreter is missing.
      [ -f "$1" ] && [ -x "$1" ] && IFS='' LC_ALL=C read -r start 2>/dev/null <"$1"
      case $start in
        '#!'*) start=/${start#*/} && [ -x "${start%%[[:blank:]]*}" ] ;;
        *) [[ $start == ?ELF* ]] ;;
      esac
      ;;
    *)
      if [ -n "${ZSH_VERSION-}" ]; then whence -p "$1" >/dev/null; return; fi
      # Only bash takes a `~` in PATH for the home folder.
      if [[ $PATH == *'~'* ]]; then (set -o posix && hash -r && type -P "$1" >/dev/null); else type -P "$1" >/dev/null; fi
      ;;
  esac
}

# $1 is the agent whose shell this may be.
__cx_enter() {
  local text=${BASH_EXECUTION_STRING-}${ZSH_EXECUTION_STRING-} preamble parent=''
  case $1 in
    claude)
      preamble=${text%%' && eval '*}
      # In any other form, the command may lie in an argument or a file.
      if [ "$preamble" = "$text" ]; then text=$text$__cx_programs; else text=${text:${#preamble}}; fi
      ;;
    codex)
      { read -r parent <"/proc/$PPID/comm"; } 2>/dev/null || :
      [[ -n $text && ! -f /dev/fd/1 ]] || return 0
      [[ ${2-} == "$$" || $parent == codex* ]] || __cx_was_given $$ "$PPID" 'CODEX_THREAD_ID|CODEX_VERSION' || return 0
      ;;
    gemini)
      # Its hooks and MCP servers get the same variables as its shell tool, but it writes to their stdin.
      [[ ${GEMINI_CLI-} && -n $text ]] || return 0
      [[ $text == *_bgpids_file=* ]] || { [ -c /dev/fd/0 ] && __cx_was_given $$ "$PPID" GEMINI_CLI; } || return 0
      { read -r GEMINI_SESSION_ID <"$__cx_sessions/gemini-$PPID" && export GEMINI_SESSION_ID; } 2>/dev/null || :
      ;;
  esac
  command -v cx >/dev/null || PATH=$PATH:$__cx_bin
  # In POSIX mode, bash allows fewer names for functions.
  [[ ${SHELLOPTS-} == *posix* ]] || __cx_arm "$text"
}
