"""What a rubric can say, and how its file is read."""
