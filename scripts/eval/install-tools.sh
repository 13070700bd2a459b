#!/usr/bin/env bash
# Installs, under .cache/, the tools of the scenarios that npm and conda-forge have. Compilers come from the system.
set -euo pipefail
tools=$(cd "$(dirname "$0")/../.." && pwd)/.cache/eval
mkdir -p "$tools"

npm install --prefix "$tools" --no-audit --no-fund --loglevel=error eslint@9 jest@30

if [ -d "$tools/conda" ]; then
  echo "$tools/conda is there already"
elif command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge go-nocgo mypy pytest ruff
else
  echo 'There is no micromamba: install go, mypy, pytest and ruff yourself, or their scenarios are skipped.' >&2
fi
