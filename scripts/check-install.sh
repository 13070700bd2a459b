#!/usr/bin/env bash
# Installs cx globally into a scratch prefix, from a packed tarball and from a git URL, and uses it outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "check-install: $1" >&2
  exit 1
}

check() {
  local prefix=$scratch/$1
  local cx=(env CX_HOME="$prefix/state" "$prefix/bin/cx")
  git init -q "$prefix/project"
  cd "$prefix/project"
  touch new-{1..9}.txt
  "${cx[@]}" --always git status | grep -q 'new-9.txt' || fail "$1: cx git status lost a file"
  [ "$("${cx[@]}" raw)" = "$(git status)" ] || fail "$1: cx raw differs from git status"
  "${cx[@]}" gain --json | grep -q '"runs": 1,' || fail "$1: cx gain did not count the run"
  NODE_PATH=$prefix/lib/node_modules node -e 'process.exit(+!require("cx-cli").ContextCompressor)' ||
    fail "$1: the library does not load"
  cd "$scratch"
  echo "$1: works"
}

install=(npm install --global --no-audit --no-fund --loglevel=error)

tarball=$(npm pack --silent --pack-destination "$scratch" "$checkout" | tail -n 1)
# SQLite takes minutes to compile, so this install gets the addon that the checkout has compiled.
"${install[@]}" --prefix "$scratch/tarball" --ignore-scripts "./$tarball"
(cd "$checkout" && cp --parents node_modules/better-sqlite3/build/Release/*.node "$scratch/tarball/lib/node_modules/cx-cli")
check tarball
[ -s "$scratch/tarball/state/telemetry.db" ] || fail 'tarball: SQLite did not load'

# This one goes without, which shows that cx works where SQLite does not build.
# npm ignores --omit=optional for a global install, but gives up on an optional package that does not build.
CC=false CXX=false "${install[@]}" --prefix "$scratch/git" --install-links "git+file://$checkout"
check git
