# Three tools under one command, each of which is reached only when the one before passes.
project: ledger
filter: ruff
needs: [make, ruff, mypy, pytest]
task: Make every check pass, without changing the tests.
command: make check
protect: [tests, Makefile, pyproject.toml]
faults:
  - { in: ledger/load.py, right: import sys, wrong: "import sys, os", sees: [F401], place: true }
  - { in: ledger/money.py, right: "currency: str)", wrong: currency), sees: [no-untyped-def], place: true }
  - { in: ledger/invoices.py, right: '"exempt": 0', wrong: '"exempt": 1', sees: ["test_tax[exempt-0]", 20 == 0] }
