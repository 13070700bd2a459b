project: ledger
filter: git-changes
needs: []
task: Merge the branch rates and commit. Where it conflicts, keep the side of rates.
setup: |
  change() { sed -i.bak "$2" "$1" && rm "$1.bak"; }
  git switch -qc rates
  for file in ledger/*.py tests/*.py; do echo '# Reviewed for the new rates.' >>"$file"; done
  change ledger/money.py 's/0.85/0.87/' && change ledger/invoices.py 's/"books": 7/"books": 5/'
  git commit -qam 'Take the new rates' && git switch -q main
  for file in ledger/*.py tests/test_*.py; do change "$file" '1s/^/# Part of the ledger.\n/'; done
  change ledger/money.py 's/0.85/0.84/' && change ledger/invoices.py 's/"books": 7/"books": 9/'
  git commit -qam 'Adjust the rates'
command: git merge rates
once: true
check: |
  git merge-base --is-ancestor rates HEAD
  git grep -q '"GBP": 0.87' HEAD
  git grep -q '"books": 5' HEAD
  ! git grep -q '^<<<<<<<' HEAD
actions:
  - sees: [{ line: [conflict, ledger/money.py] }]
    run: git checkout --theirs ledger/money.py && git add ledger/money.py
  - sees: [{ line: [conflict, ledger/invoices.py] }]
    run: git checkout --theirs ledger/invoices.py && git add ledger/invoices.py
  - { sees: [{ line: [conflict, ledger/] }], run: git commit -q --no-edit }
