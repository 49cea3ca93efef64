"""One review of one draft: what the checks are given, and what they find."""
