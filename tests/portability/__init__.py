"""Check scripts for interpreters that have no unittest, and the tests that run them."""
