import unittest

from knn import nearest
from knn.neighbors import pick

from ..support import oracle
from ..support.datasets import generate_tied_cases


class NearestTest(unittest.TestCase):
    def test_nearest_keeps_equidistant_rows_despite_rounding(self):
        self.assertEqual(len(nearest([[2, 9], [6, 7]], [0, 0], 1)), 2)
        self.assertEqual(len(nearest([[0.1], [0.3]], [0.2], 1)), 2)

    def test_pick_selects_distance_rounded_below_zero(self):
        self.assertEqual(pick([(0.5, 0), (-2e-16, 1)], 1), [(-2e-16, 1)])

    def test_nearest_matches_full_sort(self):
        for _, X, _, query, k in generate_tied_cases(500):
            actual = nearest(X, query, k)
            self.assertEqual(actual, sorted(actual))
            self.assertEqual(actual, oracle.find_nearest(X, query, k))

    def test_k_equal_to_row_count_returns_each_row_once(self):
        self.assertEqual(nearest([[3], [1], [1]], [0], 3), [(1, 1), (1, 2), (3, 0)])

    def test_nearest_accepts_generators_and_numeric_strings(self):
        self.assertEqual(nearest((iter([x]) for x in ("5", "2")), iter(["1"]), 1), [(1, 1)])
