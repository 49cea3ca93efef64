"""Rounds of review and repair, and the rules that say which step comes next."""
