"""Runs, their rounds and findings, and the pages that show them."""
