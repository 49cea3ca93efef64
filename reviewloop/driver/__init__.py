"""Does the I/O that the engine's steps ask for. The worker and the library both run loops through it."""
