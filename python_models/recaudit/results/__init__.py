"""Reading what a build left, and showing it."""
