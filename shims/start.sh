# shellcheck shell=sh
# Succeeds if cx can start. The Node that set it up comes first: SQLite was built for it, and a project may pin another.
__cx_ready() {
  [ -x "${__cx_program-}" ] || return 1
  if [ -z "${__cx_node-}" ] || [ -x "$__cx_node" ]; then return 0; fi
  __cx_node=node
  NODE_OPTIONS='' command node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' </dev/null >/dev/null 2>&1
}
