RATES = {"EUR": 1.0, "GBP": 0.85, "CHF": 0.95}


def split(cents: int, ways: int) -> list[int]:
    share, rest = divmod(cents, ways)
    return [share + (1 if index < rest else 0) for index in range(ways)]


def convert(cents: int, currency: str) -> int:
    return round(cents * RATES[currency])


def parse_cents(text: str) -> int:
    whole, _, fraction = text.strip().replace(",", "").partition(".")
    return int(whole) * 100 + int(fraction.ljust(2, "0"))


def format_cents(cents: int) -> str:
    return f"{cents // 100:,}.{cents % 100:02d}"
