project: ledger
filter: git-log
needs: []
task: Revert the commit whose message says that it is a stopgap for the auditors.
setup: |
  for month in January February March April May June July August September October November December; do
    for kind in sales wages; do
      echo "$kind;100.00" >"$month-$kind.csv" && git add -A
      why="The figures are those of the closing run."
      [ "$month $kind" != 'April wages' ] || why='A stopgap for the auditors, until the real figures arrive.'
      git commit -qm "Book the $kind of $month" -m "$why"
    done
  done
command: git log
once: true
check: test ! -e April-wages.csv && test "$(git ls-files '*.csv' | wc -l)" -eq 23
actions:
  # The last hash before the words.
  - reads: '\b([0-9a-f]{7,40})\b(?:(?!\b[0-9a-f]{7,40}\b)[^])*?stopgap for the auditors'
    run: git revert --no-edit $1
