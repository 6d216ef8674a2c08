"""Analyses of exam marks: standings, curves, forecasts, groups and the watch list."""
