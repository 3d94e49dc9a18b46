"""What the loops stand on: checks, compiling and bookkeeping. A student need not read it."""
