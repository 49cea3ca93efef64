"""Releasing a text sentence by sentence, while it is still being written."""
