"""Runs the worked examples of the notes and publishes them."""
