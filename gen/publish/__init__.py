"""Writing results into docs/, checking the pages, and building the site."""
