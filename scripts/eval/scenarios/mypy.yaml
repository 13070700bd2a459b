project: ledger
filter: mypy
needs: [mypy]
task: Fix every type error.
command: mypy --pretty ledger
protect: [pyproject.toml]
faults:
  - in: ledger/accounts.py
    right: ") -> None:"
    wrong: ") -> Nothing:"
    sees: ['Name "Nothing" is not defined']
    place: true
  - in: ledger/money.py
    right: "round(cents * RATES[currency])"
    wrong: "RATES[currency] * cents"
    sees: [Incompatible return value type]
    place: true
  - in: ledger/invoices.py
    right: format_cents(line.cents)
    wrong: format_cents(line.text)
    sees: ['Argument 1 to "format_cents"']
    place: true
  - { in: ledger/load.py, right: "load(path: str)", wrong: load(path), sees: [no-untyped-def], place: true }
