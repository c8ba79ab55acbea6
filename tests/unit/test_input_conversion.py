"""Unusual but valid input gives the same result as lists of floats."""

import unittest
from array import array

from knn import KNN

from ..support.fakes import FakeArray, FakeSeries, FakeUInt8


def classify_query(X, y, query):
    return KNN(1).fit(X, y).predict([query])[0]


class InputConversionTest(unittest.TestCase):
    def test_large_integer_features_keep_full_precision(self):
        X = [[1700000000], [1700000003]]
        self.assertEqual(classify_query(X, ["a", "b"], [1700000002]), "b")

    def test_values_just_below_max_magnitude_are_accepted(self):
        self.assertEqual(classify_query([[-9e149], [9e149]], ["a", "b"], [8e149]), "b")

    def test_small_integer_types_do_not_overflow(self):
        X = [[FakeUInt8(16)], [FakeUInt8(3)]]
        self.assertEqual(classify_query(X, ["a", "b"], [FakeUInt8(0)]), "b")
        y = [FakeUInt8(200), FakeUInt8(100)]
        self.assertEqual(KNN(1, task="regression").fit([[0], [0]], y).score([[0], [0]], y), 0)

    def test_standard_library_arrays_are_accepted_as_rows(self):
        X = [array("B", [16]), array("f", [3])]
        self.assertEqual(classify_query(X, ["a", "b"], array("B", [0])), "b")

    def test_numpy_rows_are_accepted_with_or_without_tolist(self):
        X = [FakeArray([16], "u"), FakeArray([3.5], "f")]
        self.assertEqual(classify_query(X, ["a", "b"], FakeArray([0], "i")), "b")
        # A row of a SciPy csr_array yields NumPy scalars, and has no tolist.
        self.assertEqual(classify_query(map(iter, X), ["a", "b"], iter(FakeArray([15], "i"))), "a")

    def test_numeric_strings_are_parsed(self):
        self.assertEqual(classify_query([["10"], [" 2 "]], ["a", "b"], ["3"]), "b")
        model = KNN(2, task="regression").fit([[0], [1]], ["1", " 2.5e0"])
        self.assertEqual(model.predict([[0]]), [1.75])

    def test_series_is_read_by_position(self):
        self.assertEqual(classify_query([[0], [9]], FakeSeries(["a", "b"]), [1]), "a")

    def test_iterators_are_accepted_as_x_rows_and_y(self):
        model = KNN(1).fit((iter([x]) for x in (0, 9)), iter("ab"))
        self.assertEqual(model.score((iter([x]) for x in (1, 8)), iter("aa")), 0.5)

    def test_80000_identical_rows_share_vote(self):
        model = KNN(1).fit([[1, 2]] * 80_000, ["a", "b", "b", "b"] * 20_000)
        self.assertEqual(model.predict_proba([[0, 0]]), [{"a": 0.25, "b": 0.75}])

    def test_numpy_integer_k_is_converted_to_int(self):
        model = KNN(FakeArray(2, "i"))
        self.assertIs(type(model.k), int)
        self.assertEqual(model.k, 2)

    def test_empty_x_gives_no_predictions(self):
        model = KNN(1).fit([[0]], ["a"])
        self.assertEqual((model.predict([]), model.predict_proba([])), ([], []))
