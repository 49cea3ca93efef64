"""Reads items files as people save them, and writes CSV that is safe to open."""
