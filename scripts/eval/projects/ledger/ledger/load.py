"""Loads a file of `account;amount` rows: python3 -m ledger.load FILE"""

import logging
import sys

from ledger.accounts import Account
from ledger.money import format_cents, parse_cents


def load(path: str) -> int:
    accounts: dict[str, Account] = {}
    rejected = 0
    with open(path) as rows:
        for number, row in enumerate(rows, 1):
            try:
                name, amount = row.strip().split(";")
                cents = parse_cents(amount)
                accounts.setdefault(name, Account(name)).post(cents)
                logging.info("posted %s to %s", format_cents(cents), name)
            except ValueError as error:
                logging.error("%s:%d: %s", path, number, error)
                rejected += 1
    logging.info("%d accounts, %d rows rejected", len(accounts), rejected)
    return rejected


if __name__ == "__main__":
    logging.basicConfig(level="INFO", format="%(asctime)s %(levelname)s %(message)s")
    sys.exit(1 if load(sys.argv[1]) else 0)
