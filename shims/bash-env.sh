# shellcheck shell=bash disable=SC1090,SC2154
# Codex and Gemini CLI name this file in BASH_ENV.
case ${BASH_EXECUTION_STRING-} in
  # Codex's wrapper, which replaces itself with the shell that runs the command.
  __CODEX_SNAPSHOT*) export _CX_SHELL=$$ ;;
  *)
    __cx_top=${_CX_SHELL-}
    unset BASH_ENV _CX_SHELL
    [ "${ZDOTDIR-}" != "$__cx_zdotdir" ] || unset ZDOTDIR
    if [ -n "$__cx_users_bash_env" ]; then
      export BASH_ENV=$__cx_users_bash_env
      [ ! -r "$BASH_ENV" ] || . "$BASH_ENV"
    fi
    [ ! -r "$__cx_shell" ] || { . "$__cx_shell" && __cx_enter "$__cx_agent" "$__cx_top"; }
    ;;
esac
