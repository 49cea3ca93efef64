"""Measurements behind docs/benchmarks.md. Each speed is a ratio taken within one run."""
