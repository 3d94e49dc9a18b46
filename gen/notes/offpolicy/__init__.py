"""Note 6: off-policy learning in depth."""
