"""Gradecore: grade curves, forecasts and course analysis, computed on your own machine."""
