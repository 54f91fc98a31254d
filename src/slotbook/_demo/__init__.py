"""The demo: a synthetic month of an invented company, written as the files that a real admin would load."""
