"""Steps composed around the review loop: their file, and what is due given the results so far."""
