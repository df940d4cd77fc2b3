"""The Python side of recaudit: learned baselines, and the commands behind `make`."""
