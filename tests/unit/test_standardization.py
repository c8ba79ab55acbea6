"""scale=True standardizes each feature, unless its variation is only rounding noise."""

import random
import statistics
import unittest

from knn import KNN

from ..support.datasets import generate_tied_cases, shuffle_rows


def compute_scaled_distances(X, query):
    """Return the query's standardized distance to each row, in row order."""
    neighbors = KNN(len(X), scale=True).fit(X, [0] * len(X)).neighbors(query)
    return [neighbor.distance for neighbor in sorted(neighbors, key=lambda neighbor: neighbor.row)]


class StandardizationTest(unittest.TestCase):
    def test_distances_are_in_standard_deviations(self):
        for _, X, _, query, _ in generate_tied_cases(100):
            stdevs = [statistics.pstdev(feature) or 1 for feature in zip(*X)]
            for row, actual in zip(X, compute_scaled_distances(X, query)):
                squares = [((a - b) / stdev) ** 2 for a, b, stdev in zip(row, query, stdevs)]
                self.assertAlmostEqual(actual, sum(squares) ** 0.5, places=12)

    def test_distances_are_independent_of_feature_unit(self):
        for unit in (2.0**-500, 1, 2.0**480):
            self.assertEqual(compute_scaled_distances([[0], [2 * unit]], [3 * unit]), [3, 1])

    def test_small_variation_around_large_mean_is_standardized(self):
        actual = compute_scaled_distances([[1.7e15], [1.7e15 + 14]], [1.7e15 + 20])
        self.assertAlmostEqual(actual[0], 20 / 7, places=12)
        self.assertAlmostEqual(actual[1], 6 / 7, places=12)

    def test_constant_or_rounding_noise_feature_is_left_unscaled(self):
        for pair in ([0, 0], [0.1, 0.1], [0.3, 0.1 + 0.2], [-0.3, -0.1 - 0.2]):
            X = [[x] for x in pair * 2000]
            for actual in set(compute_scaled_distances(X, [pair[0] + 2])):
                self.assertAlmostEqual(actual, 2, places=12)

    def test_rounding_noise_around_large_mean_is_left_unscaled(self):
        X = [[1e9 + 0.1 + 0.2], [1e9 + 0.3]]
        self.assertNotEqual(X[0], X[1])
        for actual in compute_scaled_distances(X, [1e9 + 2.3]):
            self.assertAlmostEqual(actual, 2, places=6)

    def test_rounding_noise_in_computed_rate_changes_no_prediction(self):
        prices = [1.99, 5.49, 12.3, 7.77, 3.1, 45.5]
        X = [[i, (price * 1.2 - price) / price] for i, price in enumerate(prices)]
        model = KNN(1, scale=True).fit(X, list("abcdef"))
        self.assertEqual(model.predict([[i, 0.2] for i in range(6)]), list("abcdef"))

    def test_constant_feature_with_cancellation_error_is_left_unscaled(self):
        X = [[(i + 1) * 0.1 - i * 0.1] for i in range(5000)]
        self.assertAlmostEqual(max(compute_scaled_distances(X, [2.1])), 2, places=9)

    def test_nanosecond_timestamps_are_standardized(self):
        start = 1_700_000_000_000_000_000
        actual = compute_scaled_distances([[start], [start + 100_000]], [start])
        self.assertAlmostEqual(actual[1], 2, places=2)  # Floats this large are 256 apart.

    def test_distances_are_independent_of_row_order(self):
        rng = random.Random(0)
        X = [[rng.lognormvariate(0, 5), rng.random()] for _ in range(200)]
        distances = compute_scaled_distances(X, [1, 1])
        for _ in range(10):
            shuffled_rows, expected = shuffle_rows(rng, X, distances)
            self.assertEqual(compute_scaled_distances(shuffled_rows, [1, 1]), expected)

    def test_predictions_are_independent_of_row_order(self):
        for rng, X, y, query, k in generate_tied_cases(300):
            model = KNN(k, scale=True).fit(X, y)
            shuffled_model = KNN(k, scale=True).fit(*shuffle_rows(rng, X, y))
            self.assertEqual(shuffled_model.predict([query]), model.predict([query]))
