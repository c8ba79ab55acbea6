"""Helpers for the tests in which only the labels matter."""

import unittest

from knn import KNN

CLASSIFICATION_TASKS = (None, "classification")


def make_rows(y):
    """Return a distinct row for each label."""
    return [[i] for i in range(len(y))]


def fit_model_on_labels(y, task=None):
    return KNN(1, task=task).fit(make_rows(y), y)


class LabelTestCase(unittest.TestCase):
    def assert_labels_returned_unchanged(self, y, tasks=CLASSIFICATION_TASKS):
        for task in tasks:
            model = fit_model_on_labels(y, task)
            for prediction, label in zip(model.predict(make_rows(y)), y):
                self.assertIs(prediction, label)
            self.assertEqual(model.score(make_rows(y), y), 1)
