import unittest

from ledger.accounts import Account, Overdrawn, transfer


class AccountTest(unittest.TestCase):
    def setUp(self):
        self.cash, self.rent = Account("cash", limit=500), Account("rent")

    def test_starts_empty(self):
        self.assertEqual(self.cash.balance(), 0)

    def test_may_reach_its_limit(self):
        self.cash.post(-500)
        self.assertEqual(self.cash.entries, [-500])

    def test_may_not_pass_its_limit(self):
        self.assertRaises(Overdrawn, self.cash.post, -501)

    def test_has_no_credit_by_default(self):
        self.assertRaises(Overdrawn, self.rent.post, -1)

    def test_transfer_moves_money(self):
        transfer(self.cash, self.rent, 300)
        self.assertEqual((self.cash.balance(), self.rent.balance()), (-300, 300))

    def test_statement(self):
        self.rent.post(123456)
        self.assertEqual(self.rent.statement(), "rent: 1,234.56")
