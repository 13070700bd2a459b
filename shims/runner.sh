# shellcheck shell=sh disable=SC2154
# Starts cx for a hook, and for an agent whose PATH lacks it.
__cx_ready || { echo "cx: $__cx_program or Node 20 is gone; install cx again" >&2; exit 127; }
_CX_NODE=$__cx_node exec "$__cx_program" "$@"
