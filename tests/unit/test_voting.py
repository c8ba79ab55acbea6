"""Majority votes, means, shared votes and distance weights."""

import random
import sys
import unittest
from itertools import permutations, product

from knn import KNN
from knn.model import weigh_by_distance

from ..support import oracle
from ..support.datasets import generate_tied_cases, shuffle_rows
from ..support.package_copy import run_command
from ..support.paths import REPOSITORY_ROOT

WEIGHTS = ("uniform", "distance")


class VotingRulesTest(unittest.TestCase):
    def test_majority_outvotes_nearest_row(self):
        model = KNN(3).fit([[5.385], [4.12], [0.17], [1.25], [2.56]], "dog dog dog cat cat".split())
        self.assertEqual(model.predict([[0]]), ["cat"])

    def test_identical_rows_share_votes_in_any_order(self):
        for seed in range(20):
            model = KNN(3).fit(*shuffle_rows(random.Random(seed), [[0]] * 10, "aaabbbbbbb"))
            self.assertEqual(model.predict([[0]]), ["b"])
            self.assertEqual(model.predict_proba([[0]]), [{"a": 0.3, "b": 0.7}])

    def test_tied_vote_goes_to_label_with_nearest_row(self):
        self.assertEqual(KNN(2).fit([[1], [5]], ["z", "a"]).predict([[0]]), ["z"])

    def test_tied_vote_at_equal_distances_selects_smallest_repr(self):
        for y in permutations([2, 10, 3]):
            self.assertEqual(KNN(1).fit([[0]] * 3, y).predict([[0]]), [10])
        for y in permutations([1, "x"]):  # The quote in "'x'" sorts before "1".
            self.assertEqual(KNN(1).fit([[0]] * 2, y).predict([[0]]), ["x"])

    def test_distance_rounded_below_zero_counts_as_zero(self):
        self.assertEqual(weigh_by_distance([1, 1, 1], [-2e-16, 0, 0.5]), [1, 1, 0])

    def test_rounding_does_not_break_tie_of_shared_votes(self):
        # The shares of one vote must sum to exactly one full vote, so that the nearer label wins.
        for tied_count in range(2, 60):
            model = KNN(2).fit([[1]] + [[2]] * tied_count, ["z"] + ["a"] * tied_count)
            self.assertEqual(model.predict([[0]]), ["z"])
            self.assertEqual(model.predict_proba([[0]]), [{"a": 0.5, "z": 0.5}])

    def test_regression_averages_tied_rows(self):
        self.assertEqual(KNN(1, task="regression").fit([[-1], [1]], [10, 20]).predict([[0]]), [15])

    def test_rows_at_distance_zero_get_all_weight(self):
        model = KNN(3, task="regression", weights="distance").fit([[0], [0], [1]], [10, 20, 99])
        self.assertEqual(model.predict([[0]]), [15])
        self.assertEqual([neighbor.weight for neighbor in model.neighbors([0])], [0.5, 0.5, 0])

    def test_subnormal_distances_do_not_overflow_weights(self):
        nearer_vote, farther_vote = weigh_by_distance([1, 1], [2.0**-1070, 4 * 2.0**-1070])
        self.assertEqual(farther_vote / nearer_vote, 0.25)

    def test_weights_are_inversely_proportional_to_tiny_distances(self):
        model = KNN(2, weights="distance").fit([[2.0**-530], [3 * 2.0**-530]], ["a", "b"])
        self.assertEqual(model.predict_proba([[0]]), [{"a": 0.75, "b": 0.25}])


class OracleAgreementTest(unittest.TestCase):
    """Shared votes equal standard kNN, averaged over every way to break the tie."""

    def test_neighbor_weights_match_oracle(self):
        for (_, X, y, query, k), weights in product(generate_tied_cases(200), WEIGHTS):
            neighbors = KNN(k, weights=weights).fit(X, y).neighbors(query)
            actual_pairs = [neighbor[:2] for neighbor in neighbors]
            self.assertEqual(actual_pairs, oracle.find_nearest(X, query, k))
            expected_weights = oracle.enumerate_weights(X, query, k, weights)
            for neighbor in neighbors:
                self.assertEqual(neighbor.label, y[neighbor.row])
                self.assertAlmostEqual(neighbor.weight, expected_weights[neighbor.row], places=12)

    def test_probabilities_match_oracle_and_prediction_is_most_probable(self):
        for (_, X, y, query, k), weights in product(generate_tied_cases(200), WEIGHTS):
            model = KNN(k, weights=weights).fit(X, y)
            [actual], [prediction] = model.predict_proba([query]), model.predict([query])
            self.assertEqual(list(actual), sorted(set(y)))
            self.assertEqual(actual[prediction], max(actual.values()))
            for label, expected in oracle.compute_probabilities(X, y, query, k, weights).items():
                self.assertAlmostEqual(actual[label], expected, places=12)

    def test_classification_matches_oracle(self):
        for _, X, y, query, k in generate_tied_cases(500):
            expected = oracle.predict_label(X, y, query, k)
            self.assertEqual(KNN(k).fit(X, y).predict([query]), [expected])

    def test_regression_matches_oracle(self):
        for (_, X, y, query, k), weights in product(generate_tied_cases(200), WEIGHTS):
            [actual] = KNN(k, task="regression", weights=weights).fit(X, y).predict([query])
            target_weights = oracle.compute_probabilities(X, y, query, k, weights)
            expected = sum(target * weight for target, weight in target_weights.items())
            self.assertAlmostEqual(actual, expected, places=12)


class DeterminismTest(unittest.TestCase):
    def test_predictions_and_probabilities_are_independent_of_row_order(self):
        for (rng, X, y, query, k), weights in product(generate_tied_cases(300), WEIGHTS):
            model = KNN(k, weights=weights).fit(X, y)
            shuffled_model = KNN(k, weights=weights).fit(*shuffle_rows(rng, X, y))
            self.assertEqual(shuffled_model.predict([query]), model.predict([query]))
            self.assertEqual(shuffled_model.predict_proba([query]), model.predict_proba([query]))

    def test_predictions_are_independent_of_hash_seed(self):
        source = (
            "from knn import KNN\n"
            "from tests.support.datasets import generate_tied_cases\n"
            "for _, X, y, query, k in generate_tied_cases(100):\n"
            "    print(*KNN(k).fit(X, map(str, y)).predict([query]))"
        )
        expected = [
            str(oracle.predict_label(X, y, query, k))
            for _, X, y, query, k in generate_tied_cases(100)
        ]
        for seed in "012":
            actual = run_command(
                [sys.executable, "-c", source], REPOSITORY_ROOT, PYTHONHASHSEED=seed
            )
            self.assertEqual(actual, expected)
