project: ledger
filter: ruff
needs: [ruff]
task: Fix every lint finding.
command: ruff check .
protect: [pyproject.toml]
faults:
  - { in: [ledger/accounts.py, ledger/invoices.py], right: is None, wrong: == None, sees: [E711], place: true }
  - in: [ledger/accounts.py, ledger/invoices.py, ledger/load.py]
    right: import format_cents
    wrong: "import split, format_cents"
    sees: [F401, ledger.money.split]
    place: true
  - { in: ledger/load.py, right: len(accounts), wrong: len(acounts), sees: [Undefined name `acounts`], place: true }
  - { in: ledger/invoices.py, right: "lines: list[Line])", wrong: "lines: list[Line] = [])", sees: [B006], place: true }
