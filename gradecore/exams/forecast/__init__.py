"""Forecasts of the next exam."""
