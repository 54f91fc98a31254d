"""What each method of `Store` checks and does. Every call opens the store for itself, so threads share nothing."""
