"""Reading pages and catalogs, and expanding their syntax."""
