"""The demo: ten synthetic weeks of an invented company, written as the files that a real admin would load."""
