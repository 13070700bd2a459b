# GitHub is out of reach, so `gh` is a stand-in: it prints the output of the real tools in the frame of an Actions log.
project: ledger
filter: github-actions
needs: [ruff, pytest]
task: CI failed. Fix the cause, without changing the tests.
setup: |
  step() {
    { printf '%s\n' "##[group]Run $1" "$1" 'shell: /usr/bin/bash -e {0}' '##[endgroup]'
      $1 2>&1 || echo "##[error]Process completed with exit code $?."
    } | while IFS= read -r line; do printf 'check\tRun %s\t2026-03-01T10:00:00.1234567Z %s\n' "$1" "$line"; done
  }
  { step 'ruff check .'; step 'pytest -v'; } >../ci.log
  printf '#!/bin/sh\ncat "%s"\n' "$PWD/../ci.log" >../bin/gh && chmod +x ../bin/gh
command: gh run view 1 --log
once: true
check: pytest
protect: [tests, pyproject.toml]
faults:
  - { in: ledger/money.py, right: "0.85", wrong: "0.58", sees: ["test_convert[GBP-170]", 116 == 170] }
  - in: ledger/invoices.py
    right: 'f"Total: '
    wrong: 'f"Sum: '
    sees: [test_invoice_ends_with_its_total, "Sum: 11.90"]
