"""Tests of the library, one module for each behavior."""
