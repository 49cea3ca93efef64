"""Full-text search of drafts, released texts and conversations."""
