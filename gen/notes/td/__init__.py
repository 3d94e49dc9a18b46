"""Note 3: TD prediction and Sarsa."""
