"""A PDF's pages, read as they look. Only the decoder's own process runs this."""
