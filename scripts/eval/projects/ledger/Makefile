check:
	ruff check .
	mypy ledger
	pytest -v
