"""Invoices and accounts, in whole cents."""
