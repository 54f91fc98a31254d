"""Narrows SQLGlot's BigQuery parser to GoogleSQL, and adds scripts and pipe operators."""
