import random
import statistics
import unittest
from itertools import product
from unittest import mock

from knn import KNN
from knn.model import majority, mean

from ..support.block_index import requires_block_index, spy_on_index_distances
from ..support.datasets import generate_tied_cases, load_dataset


def compute_refit_score(X, y, k, task, weights="uniform"):
    """Refit without each row in turn, and compute the accuracy or R^2 from its definition."""
    predictions = []
    for i, row in enumerate(X):
        model = KNN(k, task=task, weights=weights).fit(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :])
        predictions += model.predict([row])
    if task == "classification":
        return statistics.fmean(prediction == label for prediction, label in zip(predictions, y))
    squared_errors = [(prediction - target) ** 2 for prediction, target in zip(predictions, y)]
    return 1 - statistics.fmean(squared_errors) / statistics.pvariance(y)


class LeaveOneOutTest(unittest.TestCase):
    def assert_matches_refitting(self, X, y, ks, task="regression", weights="uniform"):
        actual = KNN(1, task=task, weights=weights).fit(X, y).leave_one_out(ks)
        self.assertEqual(list(actual), list(ks))
        for k in ks:
            self.assertAlmostEqual(
                actual[k], compute_refit_score(X, y, k, task, weights), places=12
            )

    def test_scores_match_refitting(self):
        parameters = ["classification", "regression"], ["uniform", "distance"]
        for (_, X, y, _, _), task, weights in product(generate_tied_cases(80), *parameters):
            if len(set(y)) > 1:
                self.assert_matches_refitting(X, y, range(1, len(X)), task, weights)

    def test_scores_match_refitting_with_block_index(self):
        rng = random.Random(0)
        X = [[rng.randint(0, 9), rng.randint(0, 9)] for _ in range(140)]
        self.assert_matches_refitting(X, [sum(row) + rng.randint(0, 3) for row in X], [1, 7])

    def test_scores_match_refitting_with_block_index_at_tiny_distances(self):
        rng = random.Random(0)
        X = [[rng.random() * 1e-7, rng.random() * 1e-7] for _ in range(40)]
        y = [rng.randint(0, 2) for _ in X]
        for task in ("classification", "regression"):
            self.assert_matches_refitting(X, y, [1, 3, 7], task)

    def test_scores_match_refitting_with_ties_within_tolerance(self):
        rng = random.Random(0)
        tenths = [[rng.randint(360, 375) / 10] for _ in range(30)]
        near_ties = [[0]] + [[1 + i * 0.7e-12] for i in range(12)]
        for X in (tenths, near_ties):
            self.assert_matches_refitting(X, [rng.random() for _ in X], range(1, len(X)))

    def test_regression_on_duplicate_points_matches_refitting(self):
        rng = random.Random(0)
        # Some points occur fewer than max(ks) times, some exactly that often, and some more.
        X = [[x] for x, count in enumerate([1, 2, 4, 5, 6, 7, 20]) for _ in range(count)]
        for weights, ks in product(["uniform", "distance"], [[1], [5], [1, 3, 6], []]):
            y = [rng.choice([0, 1, rng.uniform(-50, 50)]) for _ in X]
            self.assert_matches_refitting(X, y, ks, weights=weights)

    def test_standardization_uses_statistics_of_all_rows(self):
        X, y = (values[::3] for values in load_dataset("iris"))
        scaling = [(statistics.fmean(feature), statistics.pstdev(feature)) for feature in zip(*X)]
        scaled = [[(x - center) / stdev for x, (center, stdev) in zip(row, scaling)] for row in X]
        expected = {k: compute_refit_score(scaled, y, k, "classification") for k in (1, 40)}
        self.assertEqual(KNN(scale=True).fit(X, y).leave_one_out([1, 40]), expected)

    def test_duplicates_of_held_out_row_still_vote(self):
        model = KNN(1).fit([[0], [0], [1], [1]], list("aabb"))
        self.assertEqual(model.leave_one_out([1]), {1: 1})

    @requires_block_index
    def test_classification_on_duplicate_points_computes_linear_number_of_distances(self):
        def count_distances_per_copy(copy_count):
            model = KNN().fit([[0], [1], [3]] * copy_count, list("aab") * copy_count)
            with spy_on_index_distances() as spy:
                self.assertEqual(model.leave_one_out([1, 5]), {1: 1, 5: 1})
            self.assertGreater(spy.call_count, 0)
            return spy.call_count / copy_count

        self.assertLess(count_distances_per_copy(1000), 2 * count_distances_per_copy(100))

    @requires_block_index
    def test_regression_on_duplicate_points_computes_no_distance(self):
        model = KNN(task="regression").fit([[i % 4] for i in range(400)], range(400))
        with spy_on_index_distances() as spy:
            model.leave_one_out([5])
        self.assertEqual(spy.call_count, 0)

    def test_regression_calls_mean_for_every_row_when_use_blocks_is_false(self):
        with mock.patch("knn.neighbors.USE_BLOCKS", False):
            model = KNN(task="regression").fit([[i % 4] for i in range(60)], range(60))
        with mock.patch("knn.model.mean", wraps=mean) as spy:
            model.leave_one_out([5])
        self.assertEqual(spy.call_count, 60)

    def test_tied_rows_match_refitting_with_block_index(self):
        rng = random.Random(0)
        X = [[rng.randint(0, 2), rng.randint(0, 1)] for _ in range(40)] + [[9, 9]]
        y = [rng.randint(0, 3) for _ in X]
        for task, weights in product(["classification", "regression"], ["uniform", "distance"]):
            self.assert_matches_refitting(X, y, range(1, 13), task, weights)

    def test_equidistant_neighbors_vote_once_unless_use_blocks_is_false(self):
        ks = range(1, 6)
        # There are four distinct examples. The last one's neighbors tie at distance 6, not 0.
        X, y = [[0], [1], [3]] * 20 + [[9]], list("abc") * 20 + ["c"]
        for use_blocks, calls_per_example in ((True, 1), (False, len(ks))):
            with mock.patch("knn.neighbors.USE_BLOCKS", use_blocks):
                model = KNN().fit(X, y)
            with mock.patch("knn.model.majority", wraps=majority) as spy:
                self.assertEqual(model.leave_one_out(ks), dict.fromkeys(ks, 1))
            self.assertEqual(spy.call_count, 4 * calls_per_example)

    def test_ks_may_be_unsorted_repeated_or_empty_and_k_is_unchanged(self):
        model = KNN(2).fit([[0], [1], [5], [6]], list("aabb"))
        self.assertEqual(model.leave_one_out(iter([3, 1, 3])), {3: 0, 1: 1})
        self.assertEqual(model.leave_one_out([]), {})
        self.assertEqual(KNN(1).fit([[0]], ["a"]).leave_one_out([]), {})
        self.assertEqual(model.k, 2)
