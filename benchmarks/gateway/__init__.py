"""What the gateway costs. `__main__.py` runs every measure."""
