"""Analyses of transcripts: prerequisites, next-term predictions and planning."""
