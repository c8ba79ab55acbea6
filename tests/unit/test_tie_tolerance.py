"""Rows that tie in exact arithmetic tie despite rounding error, and other rows do not."""

import random
import unittest
from fractions import Fraction
from itertools import combinations, product

from knn import KNN, nearest
from knn.neighbors import tie_margin

from ..support import oracle
from ..support.datasets import generate_tied_cases, read_csv, shuffle_rows, split_train_test

SECONDS_PER_DAY = 86400


def make_grid_generator(unit):
    return lambda rng: [rng.randint(-5, 5) * unit for _ in range(3)]


# {name: (row generator, offset added to the query's first feature)}
DISTRIBUTIONS = {
    "timestamps": (
        lambda rng: [1700000000 + rng.randint(0, 3) * SECONDS_PER_DAY, rng.randint(15, 25)],
        30 * SECONDS_PER_DAY,
    ),
    "multiples of 1e6 and small integers": (
        lambda rng: [rng.randint(1, 4) * 10**6, rng.randint(0, 9)],
        5 * 10**6,
    ),
    "salaries": (
        lambda rng: [70000 + rng.randint(0, 30) * Fraction("250.1"), rng.randint(0, 2)],
        0,
    ),
    "multiples of 1e-13": (make_grid_generator(Fraction(1, 10**13)), 0),
    "multiples of 1e9": (make_grid_generator(10**9), 0),
}
# Here the distances are large and rounded, so a tie may be missed.
INEXACT_DISTANCE_DISTRIBUTIONS = {
    "timestamps and hundredths": (
        lambda rng: [1700000000 + rng.randint(0, 2) * 3600, Fraction(rng.randint(0, 30), 100)],
        SECONDS_PER_DAY,
    ),
    "9-digit integers": (make_grid_generator(123456789), 0),
    "13-digit integers": (make_grid_generator(10**12 + 39), 0),
}


def generate_cases(distributions):
    """Yield (name, X, y, query, k), both with and without enough rows for the block index."""
    for (name, (generate_row, offset)), row_count in product(distributions.items(), (20, 80)):
        rng = random.Random(row_count)
        X = [generate_row(rng) for _ in range(row_count)]
        y = [rng.choice("abc") for _ in X]
        for _ in range(30):
            query, k = generate_row(rng), rng.randint(1, 6)
            query[0] += offset
            yield name, X, y, query, k


def convert_to_tenths(row, offset):
    return [Fraction(x, 10) + offset for x in row]


class TieToleranceTest(unittest.TestCase):
    def test_tolerance_is_relative_below_1000_and_shrinks_above(self):
        for d, expected in [(0, 0), (2, 2e-12), (999, 999e-12), (1000, 1e-9), (4e6, 0.25e-12)]:
            for signed_distance in (d, -d):
                self.assertAlmostEqual(tie_margin(signed_distance), expected, delta=expected * 1e-9)

    def test_equidistant_decimals_share_vote(self):
        model = KNN(1).fit([[0.1], [0.3]], ["a", "b"])
        self.assertEqual(model.predict_proba([[0.2]]), [{"a": 0.5, "b": 0.5}])

    def test_tie_breaking_treats_equidistant_decimals_as_tied(self):
        for y in ("ab", "ba"):
            self.assertEqual(KNN(2).fit([[0.1], [0.3]], list(y)).predict([[0.2]]), ["a"])

    def test_standardization_preserves_tie(self):
        self.assertEqual(KNN(1, scale=True).fit([[1], [3], [8]], list("abc")).predict([[2]]), ["a"])

    def test_distance_weighted_totals_tie_despite_rounding(self):
        # 1/4 + 1/20 = 1/5 + 1/10, so the nearest row decides.
        for y in ("abba", "baab"):
            model = KNN(4, weights="distance").fit([[4], [5], [10], [20]], list(y))
            self.assertEqual(model.predict([[0]]), [y[0]])

    def test_close_distances_do_not_tie(self):
        model = KNN(1).fit([[300000, 2], [300000, 3]], ["a", "b"])
        self.assertEqual(model.predict([[50000, 3]]), ["b"])

    def test_integer_difference_is_not_tie_at_large_distance(self):
        model = KNN(1).fit([[1700000000, 20], [1700000000, 21]], ["warm", "cold"])
        self.assertEqual(model.predict([[1700864000, 20]]), ["warm"])
        self.assertEqual(model.predict_proba([[1700864000, 20]]), [{"cold": 0, "warm": 1}])
        model.k = 2  # The vote ties, and the nearest row breaks the tie.
        self.assertEqual(model.predict([[1700864000, 20]]), ["warm"])

    def test_fractional_difference_is_not_tie_at_large_distance(self):
        X = [[1700000000, humidity] for humidity in (0.1, 0.2, 0.8, 0.9)]
        model = KNN(1).fit(X, ["dry", "dry", "wet", "wet"])
        self.assertEqual(model.predict([[1731536000, 0.9]]), ["wet"])
        model = KNN(1).fit([[1700000000, 0.01], [1700000000, 0.02]], ["a", "b"])
        self.assertEqual(model.predict_proba([[1700086400, 0.02]]), [{"a": 0, "b": 1}])

    def test_large_equidistant_decimals_tie(self):
        model = KNN(1).fit([[70250.1], [70750.3]], ["b", "a"])
        self.assertEqual(model.predict_proba([[70500.2]]), [{"a": 0.5, "b": 0.5}])
        self.assertEqual(model.predict([[70500.2]]), ["a"])

    def test_large_distances_tie_if_equal_as_floats(self):
        model = KNN(1).fit([[-3e9, 1], [3e9, 1]], ["a", "b"])
        self.assertEqual(model.predict_proba([[0, 0]]), [{"a": 0.5, "b": 0.5}])

    def test_large_distances_have_no_false_tie_and_ignore_row_order(self):
        rng = random.Random(0)
        for name, X, y, query, k in generate_cases(INEXACT_DISTANCE_DISTRIBUTIONS):
            with self.subTest(name, row_count=len(X), query=query, k=k):
                model = KNN(k).fit(X, y)
                actual_indices = {neighbor.row for neighbor in model.neighbors(query)}
                self.assertGreaterEqual(len(actual_indices), k)
                self.assertLessEqual(actual_indices, set(oracle.compute_shared_votes(X, query, k)))
                shuffled_model = KNN(k).fit(*shuffle_rows(rng, X, y))
                for method in (KNN.predict, KNN.predict_proba):
                    self.assertEqual(method(shuffled_model, [query]), method(model, [query]))

    def test_distinct_tiny_distances_do_not_tie(self):
        model = KNN(1).fit([[3e-12], [5e-12]], ["b", "a"])
        self.assertEqual(model.predict_proba([[3.9e-12]]), [{"a": 0, "b": 1}])

    def test_votes_match_exact_arithmetic_at_every_magnitude(self):
        for name, X, y, query, k in generate_cases(DISTRIBUTIONS):
            with self.subTest(name, row_count=len(X), query=query, k=k):
                model = KNN(k).fit(X, y)
                votes = oracle.compute_shared_votes(X, query, k)
                expected = {row_index: float(vote / k) for row_index, vote in votes.items()}
                self.assertEqual({n.row: n.weight for n in model.neighbors(query)}, expected)
                self.assertEqual(model.predict([query]), [oracle.select_label(X, y, query, votes)])

    def test_ties_are_relative_to_kth_distance_and_not_transitive(self):
        X = [[1 + i * 0.7e-12] for i in range(7)]
        self.assertEqual([row_index for _, row_index in nearest(X, [0], 1)], [0, 1])
        actual = [neighbor.weight for neighbor in KNN(4).fit(X, ["a"] * 7).neighbors([0])]
        self.assertEqual(actual, [1 / 4, 1 / 4, 1 / 6, 1 / 6, 1 / 6])

    def test_decimal_inputs_match_exact_arithmetic(self):
        for rng, X, y, query, k in generate_tied_cases(400):
            offset = rng.choice([0, 5, 37])
            X = [convert_to_tenths(row, offset) for row in X]
            query = convert_to_tenths(query, offset)
            model = KNN(k).fit(X, y)
            self.assertEqual(model.predict([query]), [oracle.predict_label(X, y, query, k)])
            weights = oracle.enumerate_weights(X, query, k, "uniform")
            expected = {i: float(weight) for i, weight in enumerate(weights) if weight}
            self.assertEqual({n.row: n.weight for n in model.neighbors(query)}, expected)

    def test_distance_weighted_label_matches_exact_arithmetic(self):
        for seed in range(400):
            rng = random.Random(seed)
            distances = [rng.choice([2, 3, 4, 5, 6, 10, 12, 20]) for _ in range(rng.randint(3, 7))]
            y = [rng.choice("ab") for _ in distances]
            totals = dict.fromkeys(y, 0)
            for d, label in zip(distances, y):
                totals[label] += Fraction(1, d)
            _, _, expected = min((-totals[label], d, label) for d, label in zip(distances, y))
            X = [[(70 + d * rng.choice([1, -1])) / 10] for d in distances]
            self.assertEqual(KNN(len(X), weights="distance").fit(X, y).predict([[7]]), [expected])

    def test_iris_predictions_are_independent_of_unit_and_feature_order(self):
        training_rows, test_rows = split_train_test(read_csv("iris"))
        y = [row[4] for row in training_rows]

        def predict_labels(feature_indices, parse_value, k):
            X, queries = (
                [[parse_value(row[i]) for i in feature_indices] for row in rows]
                for rows in (training_rows, test_rows)
            )
            return KNN(k).fit(X, y).predict(queries)

        def parse_millimeters(text):
            return Fraction(text) * 10

        for feature_count, k in product((1, 2, 3, 4), (1, 2, 5)):
            for feature_indices in combinations(range(4), feature_count):
                expected = predict_labels(feature_indices, parse_millimeters, k)
                self.assertEqual(predict_labels(feature_indices, float, k), expected)
                self.assertEqual(predict_labels(feature_indices[::-1], float, k), expected)
