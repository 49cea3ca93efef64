"""Changes that span a run and its place in the queue, and the pages that show both."""
