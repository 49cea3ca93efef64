"""A small, safe subset of Python over a run's input, in exact decimals."""
