"""What is saved: data sets, results, notes and background jobs, in one SQLite file."""
