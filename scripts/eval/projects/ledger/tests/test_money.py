import pytest

from ledger import invoices, money


@pytest.mark.parametrize("ways", range(1, 13))
def test_split_keeps_every_cent(ways):
    assert sum(money.split(1000, ways)) == 1000


@pytest.mark.parametrize("cents", range(0, 500_000, 12_345))
def test_amounts_survive_formatting(cents):
    assert money.parse_cents(money.format_cents(cents)) == cents


@pytest.mark.parametrize("currency, cents", [("EUR", 200), ("GBP", 170), ("CHF", 190)])
def test_convert(currency, cents):
    assert money.convert(200, currency) == cents


@pytest.mark.parametrize("kind, cents", [(None, 380), ("books", 140), ("exempt", 0)])
def test_tax(kind, cents):
    assert invoices.tax(invoices.Line("item", 2000, kind)) == cents


def test_invoice_ends_with_its_total():
    assert invoices.render([invoices.Line("Pens", 1000)]).endswith("Total: 11.90")
