"""The I/O that the engine asks for, with no Django. The workers and the library both go through it."""
