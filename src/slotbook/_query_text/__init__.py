"""Reads the text of recorded queries: notes on their SQL, and redaction."""
