"""The learned baselines: tuned, fitted and ranked in Python, for SQL to score."""
