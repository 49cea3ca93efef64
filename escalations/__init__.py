"""The review queue: what the loop could not settle, and what people decide about it."""
