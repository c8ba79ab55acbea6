"""The block index prunes rows, and must still find exactly what the brute-force scan finds."""

import math
import random
import unittest
from itertools import product
from unittest import mock, skipUnless

from knn import KNN, nearest, neighbors

from ..support import oracle
from ..support.block_index import requires_block_index, spy_on_index_distances

ROW_GENERATORS = {
    "Gaussian": lambda rng: [rng.gauss(0, 1) for _ in range(5)],
    "grid": lambda rng: [rng.randint(0, 6) for _ in range(3)],
    "tenths": lambda rng: [rng.randint(0, 300) / 10],
    "near ties": lambda rng: [1 + rng.randint(0, 40) * 0.4e-12, rng.choice([0, 3])],
    "collinear": lambda rng: [x * step for x in [rng.randint(0, 200)] for step in (0.1, 0.3, 0.7)],
    "duplicates": lambda rng: [rng.choice([0.1, 0.7]), rng.choice([0.2, 0.3])],
    "identical": lambda rng: [0.1, 0.1],
    "outliers": lambda rng: [rng.random() * rng.choice([1] * 20 + [1e9, -1e149]) for _ in range(2)],
    "large offset": lambda rng: [1e15 + rng.randint(0, 99) / 8 for _ in range(2)],
    "underflowing": lambda rng: [rng.randint(0, 20) * 1e-162 for _ in range(2)],
    "subnormal": lambda rng: [rng.randint(0, 20) * 5e-324 for _ in range(2)],
    "every magnitude": lambda rng: [2.0 ** rng.randint(-400, 400)],
}
# In these, a squared difference underflows, or is absorbed by a much larger one.
PRECISION_LOSS_GENERATOR_NAMES = {"large offset", "underflowing", "subnormal"}
# In these, many rows tie at distances whose tie tolerance is below the resolution of a float.
LARGE_DISTANCE_GENERATORS = {
    "large integers": lambda rng: [rng.randint(-9, 9) * 123456789 for _ in range(3)],
    "large decimals": lambda rng: [rng.randint(-9, 9) * 250000.1 for _ in range(3)],
    "millisecond timestamps": lambda rng: [
        1_700_000_000_000 + rng.randint(0, 20) * 86_400_007 for _ in range(3)
    ],
}


def generate_cases(generators):
    """Yield (name, X, queries, ks) for each of {name: row generator}, at two row counts."""
    for name, generate_row in generators.items():
        for row_count in (neighbors.MAX_UNSPLIT_ROW_COUNT + 1, 400):
            rng = random.Random(row_count)
            X = [generate_row(rng) for _ in range(row_count)]
            queries = [generate_row(rng) for _ in range(25)] + [X[0]]
            yield name, X, queries, [1, 2, 5, row_count // 4, row_count]


def is_indexed(X):
    return KNN(1).fit(X, [0] * len(X))._fitted_state.block_index is not None


@requires_block_index
class SearchTest(unittest.TestCase):
    def assert_pruning_is_exact(self, X, queries, ks):
        """With the same distance function, the results must be bit-identical to brute force.

        That function is `compute_euclidean` below LARGE_DISTANCE, and otherwise `distance`.
        """
        model = KNN(1).fit(X, range(len(X)))
        self.assertIsNotNone(model._fitted_state.block_index)
        for query in queries:
            all_pairs = [(neighbors.compute_euclidean(row, query), i) for i, row in enumerate(X)]
            scanned_pairs = nearest(X, query, len(X))
            for k in ks:
                model.k = k
                expected = neighbors.pick(all_pairs, k)
                if expected[k - 1][0] >= neighbors.LARGE_DISTANCE:
                    expected = neighbors.pick(scanned_pairs, k)
                self.assertEqual([neighbor[:2] for neighbor in model.neighbors(query)], expected)

    def assert_neighbors_match_scan(self, X, queries, ks):
        model = KNN(1).fit(X, range(len(X)))
        for query, k in product(queries, ks):
            model.k = k
            actual = [neighbor[:2] for neighbor in model.neighbors(query)]
            self.assertEqual(actual, nearest(X, query, k))

    def test_block_index_matches_brute_force(self):
        for name, X, queries, ks in generate_cases(ROW_GENERATORS):
            with self.subTest(name, row_count=len(X)):
                self.assert_pruning_is_exact(X, queries + [[1e6] * len(X[0])], ks)

    def test_block_index_finds_same_rows_as_nearest(self):
        for name, X, queries, ks in generate_cases(ROW_GENERATORS):
            if name in PRECISION_LOSS_GENERATOR_NAMES:
                continue
            model = KNN(1).fit(X, range(len(X)))
            with self.subTest(name, row_count=len(X)):
                for query in queries:
                    all_pairs = nearest(X, query, len(X))
                    for k in ks:
                        model.k = k
                        expected = {row_index: d for d, row_index in neighbors.pick(all_pairs, k)}
                        actual = {n.row: n.distance for n in model.neighbors(query)}
                        self.assertEqual(actual.keys(), expected.keys())
                        for row_index, d in actual.items():
                            self.assertLessEqual(abs(d - expected[row_index]), 1e-15 * d)

    def test_block_index_matches_scan_at_large_distances(self):
        for name, X, queries, ks in generate_cases(LARGE_DISTANCE_GENERATORS):
            with self.subTest(name, row_count=len(X)):
                self.assert_neighbors_match_scan(X, queries, ks)

    def test_block_index_matches_scan_for_queries_with_later_timestamp(self):
        generators = {"tenths": lambda rng: [rng.randint(0, 9) / 10 for _ in range(8)]}
        for _, rows, query_rows, ks in generate_cases(generators):
            X = [[1_700_000_000, *row] for row in rows]
            for elapsed_seconds in (1000, 86_400, 10**7, 10**8):
                queries = [[1_700_000_000 + elapsed_seconds, *row] for row in query_rows[:10]]
                self.assert_neighbors_match_scan(X, queries, ks)

    def test_vote_weights_match_oracle_on_integer_grids_with_large_spacing(self):
        generators = {
            unit: lambda rng, unit=unit: [rng.randint(-9, 9) * unit for _ in range(3)]
            for unit in (331, 20_000, 123_457, 3_000_017)
        }
        for unit, X, queries, ks in generate_cases(generators):
            self.assertLess(3 * (18 * unit) ** 2, 2**53)
            model = KNN(1).fit(X, range(len(X)))
            with self.subTest(unit=unit, row_count=len(X)):
                for query, k in product(queries, ks):
                    model.k = k
                    votes = oracle.compute_shared_votes(X, query, k)
                    expected = {row_index: float(vote / k) for row_index, vote in votes.items()}
                    self.assertEqual({n.row: n.weight for n in model.neighbors(query)}, expected)

    def test_consecutive_squared_distances_below_2_to_52_do_not_tie(self):
        # Above 2**52, the square roots of two consecutive integers can round to the same float.
        for d in (1000, 10**6, 2**26 - 1):
            model = KNN(1).fit([[d, i] for i in range(40)], range(40))
            self.assertEqual([neighbor.row for neighbor in model.neighbors([0, 7])], [7])

    @skipUnless(neighbors.IS_CPYTHON, "only CPython recomputes distances")
    def test_distant_query_recomputes_only_rows_that_can_be_selected(self):
        # Every row is within 0.1% of the k-th distance. For k=2, two rows tie at that distance.
        X = [[1_700_000_000, i] for i in range(200)]
        query = [1_700_086_400, 100]
        for k, expected_count in ((1, 1), (2, 3), (5, 5)):
            model = KNN(k).fit(X, range(len(X)))
            with mock.patch.object(neighbors, "distance", wraps=neighbors.distance) as spy:
                actual = [neighbor[:2] for neighbor in model.neighbors(query)]
            self.assertEqual(spy.call_count, expected_count)
            self.assertEqual(actual, nearest(X, query, k))

    def test_recomputation_includes_tie_that_math_dist_puts_beyond_tolerance(self):
        # At a distance of 1,000 the tolerance is 1e-9. Simulate a rounding error of half that.
        X = [[1000], [-1000 - 0.9e-9]] + [[9000]] * 30
        model = KNN(1).fit(X, range(len(X)))

        def compute_inexact_distance(a, b):
            return math.dist(a, b) + (0.5e-9 if a[0] < 0 else 0)

        with mock.patch.multiple(
            neighbors, compute_euclidean=compute_inexact_distance, IS_CPYTHON=True
        ):
            self.assertEqual([n.weight for n in model.neighbors([0])], [0.5, 0.5])

    def test_tie_at_large_distance_is_independent_of_row_count(self):
        for distant_count in (0, 23, 24, 400):
            X = [[40000, 180000], [120000, 140000]] + [[9e6, 9e6]] * distant_count
            model = KNN(1).fit(X, ["a", "b"] + ["z"] * distant_count)
            self.assertEqual([n.weight for n in model.neighbors([0, 0])], [0.5, 0.5])
            self.assertEqual(model.predict([[0, 0]]), ["a"])

    def test_rounding_error_in_large_radius_prunes_no_neighbor(self):
        # The row [1, 1] is so far from its block's centroid that its radius is inexact.
        for seed in range(40):
            rng = random.Random(seed)
            distant_rows = [[rng.uniform(1e15, 1e16)] * 2 for _ in range(39)]
            self.assert_pruning_is_exact([[-1, -1]] * 40 + [[1, 1]] + distant_rows, [[0, 0]], [1])

    def test_most_rows_are_pruned(self):
        rng = random.Random(0)
        X = [[rng.random(), rng.random() * 3] for _ in range(4000)]
        model = KNN(5).fit(X, [0] * len(X))
        with spy_on_index_distances() as spy:
            model.predict(X[:20])
        self.assertGreater(spy.call_count / 20, model.k)
        self.assertLess(spy.call_count / 20, len(X) / 20)


@requires_block_index
class ConstructionTest(unittest.TestCase):
    def test_index_does_not_mutate_its_argument(self):
        points = [(float(i), float(i % 7)) for i in range(60)]
        originals = list(points)
        self.assertEqual(neighbors.BlockIndex(points).points, originals)
        for point, original in zip(points, originals):
            self.assertIs(point, original)

    def test_index_makes_no_copy_on_micropython(self):
        points = [(float(i),) for i in range(60)]
        originals = list(points)
        with mock.patch.object(neighbors, "IS_MICROPYTHON", True):
            block_index = neighbors.BlockIndex(points)
        self.assertIs(block_index.points, points)
        for _, entries in block_index.blocks:
            for _, row_index, point in entries:
                self.assertIs(point, originals[row_index])
                self.assertIs(points[row_index], originals[row_index])

    def test_unedited_source_always_builds_index(self):
        rng = random.Random(0)
        for feature_count, unit, offset in product((1, 300), (1e-170, 1e-12, 1, 1e140), (0, 1e9)):
            X = [[(offset + rng.random()) * unit for _ in range(feature_count)] for _ in range(40)]
            with self.subTest(feature_count=feature_count, unit=unit, offset=offset):
                self.assertTrue(is_indexed(X))

    def test_equivalent_euclidean_formula_builds_index(self):
        rng = random.Random(0)
        with mock.patch.object(neighbors, "distance", math.dist):
            for unit in (1e-12, 1, 1e140):
                X = [[rng.random() * unit for _ in range(300)] for _ in range(40)]
                self.assertTrue(is_indexed(X))

    def test_non_euclidean_or_incomplete_scan_builds_no_index(self):
        X = [[i, i % 7] for i in range(60)]
        for factor in (math.nan, math.inf, 1 + 1e-9):
            with mock.patch.object(
                neighbors, "distance", lambda a, b, factor=factor: math.dist(a, b) * factor
            ):
                self.assertFalse(is_indexed(X))
        with mock.patch.object(
            neighbors, "scan", lambda *args, scan=neighbors.scan: scan(*args)[1:]
        ):
            self.assertFalse(is_indexed(X))

    def test_metric_check_limits_distance_calls_and_samples_last_rows(self):
        X = [[i] for i in range(5000)]
        with mock.patch.object(neighbors, "distance", wraps=neighbors.distance) as spy:
            with mock.patch.object(neighbors, "compute_euclidean", math.dist):
                self.assertTrue(is_indexed(X))
        self.assertLessEqual(spy.call_count, 500)
        self.assertGreater(max(call.args[0][0] for call in spy.call_args_list), 4800)
