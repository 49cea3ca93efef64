"""A run's texts and state, made ready for a page."""
