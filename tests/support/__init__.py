"""Helpers shared by the tests. No module here is a test."""
