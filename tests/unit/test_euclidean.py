import math
import random
import unittest

from knn import euclidean

from ..support import oracle


class EuclideanTest(unittest.TestCase):
    def test_distance_matches_known_value(self):
        self.assertAlmostEqual(euclidean((2, 5), (-3, 7)), math.sqrt(29), places=14)

    def test_distance_matches_oracle(self):
        rng = random.Random(0)
        for _ in range(500):
            feature_count = rng.randint(1, 8)
            a, b = [[rng.randint(-30, 30) for _ in range(feature_count)] for _ in range(2)]
            self.assertAlmostEqual(euclidean(a, b), oracle.compute_distances([a], b)[0], places=12)

    def test_distance_is_exact_across_supported_range(self):
        for exponent in range(-530, 490, 7):
            unit = 2.0**exponent
            self.assertEqual(euclidean((unit, 2 * unit), (4 * unit, 6 * unit)), 5 * unit)
