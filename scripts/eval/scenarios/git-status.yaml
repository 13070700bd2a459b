project: ledger
filter: git-status
needs: []
task: Get the index ready for a commit. Unstage any file of secrets, and stage any new Python file.
setup: |
  for file in ledger/*.py tests/*.py; do echo '# Reviewed.' >>"$file"; done
  echo 'TOKEN=FAKE123' >secrets.env && git add -A
  echo 'RATE = 2' >ledger/fees.py && touch notes.txt && echo >>Makefile
command: git status
check: |
  test -z "$(git ls-files secrets.env notes.txt)"
  git ls-files --error-unmatch ledger/fees.py
actions:
  - { sees: [secrets.env], run: git restore --staged secrets.env }
  - { sees: [{ path: ledger/fees.py }], run: git add ledger/fees.py }
once: true
