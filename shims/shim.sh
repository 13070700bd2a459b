# shellcheck shell=sh disable=SC2123,SC2154,SC3013,SC3028
# Runs the program of this name: through cx if an agent is surely reading, and otherwise as it is.
__cx_called_as=${_-} __cx_name=${0##*/}
__cx_agent=${CLAUDECODE-}${CODEX_THREAD_ID-}${GEMINI_CLI-}${OPENCODE-}${CURSOR_AGENT-}${AI_AGENT-}

# A client starts its shell as a new session, so that shell's stdout is the agent's.
__cx_agent_reads() {
  [ -n "$__cx_agent" ] && read -r __cx_stat <"/proc/$$/stat" || return 1
  __cx_leader=${__cx_stat##*) }
  __cx_leader=${__cx_leader#* * * } && __cx_leader=${__cx_leader%% *}
  [ /dev/fd/1 -ef "/proc/$__cx_leader/fd/1" ] || return 1
  # A hook or an MCP server is started in the same way, but the client writes to it.
  if [ -S /dev/fd/0 ] || [ -p /dev/fd/0 ]; then [ ! /dev/fd/0 -ef "/proc/$__cx_leader/fd/0" ] || return 1; fi
  if [ "$__cx_leader" = $$ ]; then
    # OpenCode's own calls of git carry its variable. Only a shell sets `_`.
    [ -z "${OPENCODE-}" ] || [ "$__cx_called_as" = "$0" ] || return 1
  else
    __cx_is_typed || return 1
  fi
  if [ -f /dev/fd/1 ]; then
    case $(command -p readlink "/proc/$$/fd/1") in */claude*/tasks/*.output) return 0 ;; *) return 1 ;; esac
  fi
  [ -p /dev/fd/1 ] || [ -S /dev/fd/1 ] || [ -t 1 ]
}

# Is the caller a shell that runs no script? `read` drops the NULs between arguments.
__cx_is_typed() {
  read -r __cx_parent <"/proc/$PPID/comm" || return 1
  case $__cx_parent in
    sh | bash | dash | zsh | fish) ;;
    # Codex's sandbox is the session's leader, and the shell has replaced itself with this command.
    codex*) [ "$PPID" = "$__cx_leader" ]; return ;;
    *) return 1 ;;
  esac
  read -r __cx_line <"/proc/$PPID/cmdline"
  case ${__cx_line#*"$__cx_parent"} in '' | -c* | -[lif]c* | -[lif]-c* | -[lif] | -il | -li | --*) ;; *) return 1 ;; esac
}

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
