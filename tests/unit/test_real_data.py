import json
import random
import unittest

from knn import KNN

from ..support.datasets import load_dataset, shuffle_rows, split_train_test
from ..support.paths import DATA_DIRECTORY


class RealDataTest(unittest.TestCase):
    def test_untied_predictions_match_scikit_learn(self):
        """tests/support/record_sklearn.py records the expected predictions."""
        for case in json.loads((DATA_DIRECTORY / "sklearn.json").read_text()):
            (X, queries), (y, _) = map(split_train_test, load_dataset(case["dataset"]))
            predictions = KNN(**case["parameters"]).fit(X, y).predict(queries)
            pairs = [pair for pair in zip(predictions, case["predictions"]) if pair[1] is not None]
            with self.subTest(case["dataset"], **case["parameters"]):
                self.assertGreater(len(pairs), 0.8 * len(queries))
                for actual, expected in pairs:
                    self.assertAlmostEqual(actual, expected, places=7)

    def test_titanic_predictions_are_independent_of_row_order(self):
        (X, queries), (y, _) = map(split_train_test, load_dataset("titanic"))
        queries = sorted(set(map(tuple, queries)))
        expected = KNN(5).fit(X, y).predict(queries)
        self.assertEqual(set(expected), set(y))
        shuffled = shuffle_rows(random.Random(0), X, y)
        sorted_by_label = list(zip(*sorted(zip(X, y), key=lambda pair: pair[1])))
        for rows, labels in (shuffled, sorted_by_label, (X[::-1], y[::-1])):
            self.assertEqual(KNN(5).fit(rows, labels).predict(queries), expected)
