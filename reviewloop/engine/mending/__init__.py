"""Repairs in code. A finding's `replacement` is only a guess, so here is what makes one certain."""
