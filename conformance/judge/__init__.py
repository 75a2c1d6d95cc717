"""Verdicts: comparing an Outcome with what is allowed, naming the cause, and the ledger."""
