#!/usr/bin/env python3
"""The same commands as `reviewloop`, and Django's own."""

from reviewloop.cli import main

if __name__ == "__main__":
    main()
