project: ledger
filter: git-diff
needs: []
task: The uncommitted change should only rename format_cents to as_text. Undo anything else in it.
setup: sed -i.bak 's/format_cents/as_text/g' ledger/*.py tests/*.py && rm ledger/*.bak tests/*.bak
command: git diff
once: true
check: |
  for file in $(git diff --name-only); do git show "HEAD:$file" | sed 's/format_cents/as_text/g' | cmp - "$file"; done
  ! git grep format_cents
uncommitted: true
faults:
  - in: ledger/accounts.py
    right: source.post(-cents)
    wrong: source.post(-cents); breakpoint()
    sees: [ledger/accounts.py, source.post(-cents); breakpoint()]
  - in: ledger/invoices.py
    right: '"standard": 19'
    wrong: '"standard": 91'
    sees: [ledger/invoices.py, '"standard": 19', '"standard": 91']
