"""Note 5: n-step bootstrapping."""
