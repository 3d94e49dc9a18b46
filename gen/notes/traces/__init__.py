"""Note 8: Eligibility traces."""
