"""A module per note. `BY_HAND` gives each exercise's answer from its givens."""
