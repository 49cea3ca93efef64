"""Rubrics, checks and the loop's rules. Nothing here imports Django or does I/O."""
