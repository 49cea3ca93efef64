"""What fails, how often and since when."""
