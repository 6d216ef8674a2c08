"""Similarity groups: students whose marks have the same shape across subjects, whatever their level.

marks -> `ratios` (corrected log ratios) -> `clustering` (k-means, stability) -> `grouping` (named groups, map)
"""
