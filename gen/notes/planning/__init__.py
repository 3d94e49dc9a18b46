"""Note 7: Planning and learning."""
