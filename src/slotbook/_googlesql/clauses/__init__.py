"""Translates queries, clause by clause, resolving every name and type on the way."""
