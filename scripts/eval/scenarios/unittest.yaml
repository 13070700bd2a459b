project: ledger
filter: unittest
needs: [python3]
task: Fix the failing tests, without changing them.
command: python3 -m unittest -v tests.test_accounts
protect: [tests]
faults:
  - in: ledger/accounts.py
    right: "< -self.limit"
    wrong: "<= -self.limit"
    sees: [test_may_reach_its_limit, cash cannot pay 5.00]
  - in: ledger/accounts.py
    right: target.post(cents)
    wrong: source.post(cents)
    sees: [test_transfer_moves_money, "(0, 0) != (-300, 300)"]
