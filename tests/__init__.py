"""The test suite. Run it from the repository root: python3 -m unittest"""
