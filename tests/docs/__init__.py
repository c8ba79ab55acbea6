"""Tests of the examples in the README and the docstrings, and of the benchmark command."""
