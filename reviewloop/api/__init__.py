"""The HTTP API. It parses and answers; the rules are in the actions that the pages call too."""
