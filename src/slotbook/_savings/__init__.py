"""Adds to the findings what SQL cannot: the replay's cash, the plan's saving, and notes on query text."""
