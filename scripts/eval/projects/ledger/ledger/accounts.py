from ledger.money import format_cents


class Overdrawn(Exception):
    pass


class Account:
    def __init__(self, name: str, limit: int | None = None) -> None:
        self.name = name
        self.limit = 0 if limit is None else limit
        self.entries: list[int] = []

    def balance(self) -> int:
        return sum(self.entries)

    def post(self, cents: int) -> None:
        if self.balance() + cents < -self.limit:
            raise Overdrawn(f"{self.name} cannot pay {format_cents(-cents)}")
        self.entries.append(cents)

    def statement(self) -> str:
        return f"{self.name}: {format_cents(self.balance())}"


def transfer(source: Account, target: Account, cents: int) -> None:
    source.post(-cents)
    target.post(cents)
