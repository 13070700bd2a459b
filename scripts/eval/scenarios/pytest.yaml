project: ledger
filter: pytest
needs: [pytest]
task: Fix the failing tests, without changing them.
command: pytest
protect: [tests, pyproject.toml]
faults:
  - in: ledger/money.py
    right: "index < rest"
    wrong: "index + 1 < rest"
    sees: [test_split_keeps_every_cent, 999 == 1000]
  - { in: ledger/money.py, right: '"CHF"', wrong: '"CFH"', sees: ["KeyError: 'CHF'", { at: "money.py:10" }] }
  - { in: ledger/invoices.py, right: '"books": 7', wrong: '"books": 19', sees: ["test_tax[books-140]", 380 == 140] }
