"""Building and serving the site with MkDocs."""
