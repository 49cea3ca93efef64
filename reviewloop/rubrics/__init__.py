"""Stored rubrics and their versions."""
