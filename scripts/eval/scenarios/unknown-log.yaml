project: ledger
filter: general
needs: [python3]
task: Correct the rows of entries.csv that are rejected, so that all 400 load.
setup: |
  for row in {1..400}; do echo "account-$((row % 7));$row.50"; done >entries.csv
command: python3 -m ledger.load entries.csv
check: python3 -m ledger.load entries.csv && test "$(wc -l <entries.csv)" -eq 400
protect: [ledger]
uncommitted: true
faults:
  - { in: entries.csv, right: ";137.50", wrong: ";l37.50", sees: ["'l37'"], place: true }
  - { in: entries.csv, right: ";209.50", wrong: " 209.50", sees: [not enough values to unpack], place: true }
  - { in: entries.csv, right: ";288.50", wrong: ";288.50;", sees: [too many values to unpack], place: true }
