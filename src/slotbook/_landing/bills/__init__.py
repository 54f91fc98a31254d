"""Cloud Billing's exports and cost table: what only a whole file, or several of its rows together, can tell."""
