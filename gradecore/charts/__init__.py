"""What is drawn, described as plain data."""
