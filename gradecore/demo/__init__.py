"""Seeded simulated records. No one in them exists."""
