"""Drafts that are data: their fields, what a schema says of each, and how two of them differ."""
