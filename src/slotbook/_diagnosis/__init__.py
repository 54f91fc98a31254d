"""Explains one job: reads its figures from the marts, words them, and draws them."""
