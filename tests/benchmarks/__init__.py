"""`make bench`: how long each thing takes that a user waits for."""
