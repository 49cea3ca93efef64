"""Finds what a draft says in its sources, and tells where."""
