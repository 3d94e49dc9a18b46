"""Running the examples, apart and cached, and writing their results into docs/."""
