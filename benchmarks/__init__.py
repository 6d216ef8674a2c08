"""Timings and comparisons. Nothing in the product depends on them."""
