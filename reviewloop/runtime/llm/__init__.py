"""Calls to models, and their prices. No other part imports a model's SDK."""
