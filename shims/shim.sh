# shellcheck shell=sh disable=SC2123,SC2154,SC3013,SC3028
# Runs the program of this name: through cx if an agent is surely reading, and otherwise as it is.
__cx_called_as=${_-} __cx_name=${0##*/}
__cx_agent=${CLAUDECODE-}${CODEX_THREAD_ID-}${CODEX_VERSION-}${GEMINI_CLI-}${OPENCODE-}${CURSOR_AGENT-}${AI_AGENT-}

__cx_agent_reads() {
  [ -n "$__cx_agent" ] && { __cx_writes_as_leader || __cx_writes_as_first_shell; } || return 1
  if [ -f /dev/fd/1 ]; then
    case $(command -p readlink "/proc/$$/fd/1") in */claude*/tasks/*.output) return 0 ;; *) return 1 ;; esac
  fi
  [ -p /dev/fd/1 ] || [ -S /dev/fd/1 ] || [ -t 1 ]
}

# A client starts its shell as a new session, so that shell's stdout is the agent's.
__cx_writes_as_leader() {
  __cx_look_at $$ && __cx_leader=$__cx_session && __cx_writes_as "$__cx_leader" || return 1
  if [ "$__cx_leader" = $$ ]; then
    # OpenCode's own calls of git carry its variable. Only a shell sets `_`.
    [ -z "${OPENCODE-}" ] || [ "$__cx_called_as" = "$0" ]
  else
    __cx_look_at "$PPID" || return 1
    # Codex's sandbox is the session's leader, and the shell has replaced itself with this command.
    case $__cx_comm in codex*) [ "$PPID" = "$__cx_leader" ] ;; *) __cx_is_shell && __cx_is_typed ;; esac
  fi
}

# With no new session, the agent's shell is the first that has the client's variable.
# OpenCode's variable and AI_AGENT prove nothing here: a client sets them for its own calls too.
__cx_writes_as_first_shell() {
  __cx_first=$$ __cx_starter=$PPID
  while __cx_look_at "$__cx_starter" && __cx_is_shell; do __cx_first=$__cx_starter __cx_starter=$__cx_parent; done
  __cx_writes_as "$__cx_first" || return 1
  if [ "$__cx_first" = $$ ]; then [ "$__cx_called_as" = "$0" ]; else __cx_is_typed; fi || return 1
  __cx_was_given "$__cx_first" "$__cx_starter" 'CLAUDECODE|CODEX_THREAD_ID|CODEX_VERSION|GEMINI_CLI'
}

__cx_writes_as() {
  [ /dev/fd/1 -ef "/proc/$1/fd/1" ] || return 1
  # A hook or an MCP server is started in the same way, but the client writes to it.
  { [ -S /dev/fd/0 ] || [ -p /dev/fd/0 ]; } && [ /dev/fd/0 -ef "/proc/$1/fd/0" ] || return 0
  __cx_look_at "$1" && [ /dev/fd/0 -ef "/proc/$__cx_parent/fd/0" ]
}

__cx_look_at() {
  read -r __cx_stat <"/proc/$1/stat" || return 1
  __cx_comm=${__cx_stat#*\(} __cx_stat=${__cx_stat##*) ? }
  __cx_comm=${__cx_comm%) *} __cx_parent=${__cx_stat%% *} __cx_session=${__cx_stat#* * }
  __cx_session=${__cx_session%% *}
}

__cx_is_shell() {
  case $__cx_comm in sh | bash | dash | zsh | fish) ;; *) return 1 ;; esac
}

# Was the calling shell given `-c`, or only options, and so no script?
__cx_is_typed() (
  set -f
  # shellcheck disable=SC2046
  set -- $(command -p tr '\0' ' ' <"/proc/$PPID/cmdline") && [ $# -gt 0 ] && shift || return 1
  for __cx_word; do
    case $__cx_word in --command*) return 0 ;; --*) ;; -*c*) return 0 ;; -* | pipefail) ;; *) return 1 ;; esac
  done
)

# With no shim left on PATH, nothing can lead back here, and the program's own calls are untouched.
__cx_rest=$PATH: __cx_path='' __cx_real=''
while [ -n "$__cx_rest" ]; do
  __cx_dir=${__cx_rest%%:*} __cx_rest=${__cx_rest#*:}
  __cx_file=${__cx_dir:-.}/$__cx_name
  [ ! -e "${__cx_dir:-.}/.cx-shims" ] || continue
  if [ -z "$__cx_real" ] && [ -x "$__cx_file" ] && [ -f "$__cx_file" ]; then
    [ "$0" = "$__cx_name" ] || [ ! "$__cx_file" -ef "$0" ] || continue
    __cx_real=$__cx_file
  fi
  __cx_path=$__cx_path:$__cx_dir
done

# A person may be starting an agent, which needs the shims. The count ends a loop through a version manager.
case $__cx_agent:${_CX_DEPTH-}:$__cx_real in
  :........:*) ;;
  :*/node | :*/npx | :*/npm | :*/pnpm | :*/pnpx | :*/yarn | :*/bun | :*/bunx | :*/env | :*/timeout)
    [ -n "$__cx_for_person" ] || _CX_DEPTH=${_CX_DEPTH-}. exec "$__cx_real" "$@" ;;
esac

PATH=${__cx_path#:}
[ -n "$__cx_path" ] || PATH=/dev/null
case "${__cx_real##*/} ${1:--}" in
  # No such program, a line of code, or cx's own start.
  ' '* | python*' -' | python*' -c' | 'node -' | 'node -'[ep-]) ;;
  *)
    if { { [ -n "$__cx_for_person" ] && [ -t 1 ]; } || __cx_agent_reads; } 2>/dev/null && __cx_ready; then
      _CX_NODE=$__cx_node exec "$__cx_program" -- "$__cx_name" "$@"
    fi
    ;;
esac
exec "$__cx_name" "$@"
