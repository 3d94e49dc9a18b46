"""Note 4: Q-learning and Expected Sarsa."""
