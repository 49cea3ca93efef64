"""Tests a rubric: planted errors, test cases and agreement with people. It needs no Django."""
