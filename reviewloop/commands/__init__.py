"""The commands' handlers. Results go to standard output, progress and errors to standard error."""
