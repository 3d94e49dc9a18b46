"""Note 1: MDPs and dynamic programming."""
