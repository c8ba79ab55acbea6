"""Helpers for the tests in which only the labels matter."""

from knn import KNN


def make_rows(y):
    """Return a distinct row for each label."""
    return [[i] for i in range(len(y))]


def fit_model_on_labels(y, task=None):
    return KNN(1, task=task).fit(make_rows(y), y)
