from dataclasses import dataclass

from ledger.money import format_cents

TAX_PERCENT = {"standard": 19, "books": 7, "exempt": 0}


@dataclass
class Line:
    text: str
    cents: int
    kind: str | None = None


def tax(line: Line) -> int:
    kind = "standard" if line.kind is None else line.kind
    return line.cents * TAX_PERCENT[kind] // 100


def total(lines: list[Line]) -> int:
    return sum(line.cents + tax(line) for line in lines)


def render(lines: list[Line]) -> str:
    rows = [f"{line.text}: {format_cents(line.cents)}" for line in lines]
    taxes = sum(tax(line) for line in lines)
    rows.append(f"Tax: {format_cents(taxes)}")
    rows.append(f"Total: {format_cents(total(lines))}")
    return "\n".join(rows)
