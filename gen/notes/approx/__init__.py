"""Note 9: From tables to features."""
