"""The ways in for people: a password, the company's provider, or a link from the command line."""
