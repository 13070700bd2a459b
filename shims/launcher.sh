#!/bin/sh
# The shell half of the `cx` file. It notes what the command must inherit but Node would change, then starts Node on
# the same file. The build puts this on one line, so a statement here must not span lines.

# With no Node on the PATH the command still runs. Shims and hooks name the Node that set them up.
command -v "${_CX_NODE:-node}" >/dev/null || { echo 'cx: node is not on the PATH; running the command untouched' >&2; while case ${1-} in --*) ;; *) false ;; esac; do shift; done; exec "$@"; }

# Node forgets which signals were ignored (nohup). A shell drops variables with names such as `a.b`, and sets some of its own.
[ -r /proc/self/environ ] && { _CX_START=$(LC_ALL=C /bin/sed -znE '1{s/.*SigIgn:.([0-9a-f]+).*/\1/p;d};/^(PWD|OLDPWD|SHLVL|_|IFS|OPTIND|PPID)=/bk;/^[A-Za-z_][A-Za-z0-9_]*=/d;:k;s/^/\x01/p' "/proc/$$/status" "/proc/$$/environ"); } 2>/dev/null && export _CX_START

# These are meant for the command. They could crash cx, or double its start-up.
[ "${NODE_OPTIONS+set}" ] && export _CX_HIDDEN_NODE_OPTIONS="$NODE_OPTIONS"
[ "${NODE_EXTRA_CA_CERTS+set}" ] && export _CX_HIDDEN_NODE_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
[ "${NODE_DEBUG+set}" ] && export _CX_HIDDEN_NODE_DEBUG="$NODE_DEBUG"
[ "${NODE_V8_COVERAGE+set}" ] && export _CX_HIDDEN_NODE_V8_COVERAGE="$NODE_V8_COVERAGE"
[ "${NODE_CHANNEL_FD+set}" ] && export _CX_HIDDEN_NODE_CHANNEL_FD="$NODE_CHANNEL_FD"
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_DEBUG NODE_V8_COVERAGE NODE_CHANNEL_FD

# Without `--`, Node 20 would take a command's `--env-file` for its own.
exec "${_CX_NODE:-node}" -- "$0" "$@"
