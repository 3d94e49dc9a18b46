"""Note 2: Monte Carlo methods."""
