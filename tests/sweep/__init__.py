"""`make sweep`: change each parameter of each example in turn, and see what the build does."""
