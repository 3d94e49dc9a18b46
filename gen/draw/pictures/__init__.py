"""The course's own diagrams. Each is given its data, and `say` for its words."""
