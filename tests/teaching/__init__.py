"""Tests of the grader, and of edits to the lesson."""
