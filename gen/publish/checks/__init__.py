"""What is refused before a build, and what `rl-notes check` adds to that."""
