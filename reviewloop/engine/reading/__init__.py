"""Readers that find amounts, dates, times, links and sentences in prose, with code-point offsets."""
