project: ledger
filter: grep
needs: [grep]
task: Rename the function pretty to format_cents everywhere.
command: grep -rn pretty ledger tests
once: true
check: |
  test "$(grep -r format_cents ledger tests | wc -l)" -eq 11
  ! grep -r pretty ledger tests
faults:
  - in: [ledger/accounts.py, ledger/invoices.py, ledger/load.py, ledger/money.py, tests/test_money.py]
    right: format_cents
    wrong: pretty
    place: true
