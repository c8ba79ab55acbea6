"""Which labels are accepted as classes, and which are rejected as probable mistakes."""

import random
import unittest
from decimal import Decimal
from fractions import Fraction

from knn import KNN

from ..support.datasets import load_dataset
from ..support.fakes import FakeTensor
from ..support.labels import LabelTestCase, fit_model_on_labels, make_rows

CONTINUOUS_LABELS = [
    [21.6],
    ["21.6"],
    [1, -0.5, 2],
    ["21.6", "NA", "30.1"],
    ["21.6", "nan", " 3e-1 "],
    ["21.6", "21.60", "3"],
    ["3.9", "3.11"],
    [Decimal("1.5"), Fraction(5, 2)],
    [200000, 300000, 700000],
    [200, 404, 500],
    [0, 40],
    list(range(17, 91)),
    list(range(12, 45)),
    [str(n) for n in range(12, 45)] + ["NA"],
    list(range(3, 16)),
    list(range(2, 100)),
    [n for n in range(100) if n != 50],
    [(1.5,), (2.5,), (99.1,)],
    [("21.6",), ("NA",), ("30.1",)],
]
LABEL_VARIANTS = [
    ("ok", "ok "),
    ("Cat", "cat"),
    ("a", "A"),
    ("\tÉté", "été\xa0"),
    (1, "1"),
    ("1", "1.0"),
    ("07", 7.0),
    (True, "true"),
    (("ok",), ("OK ",)),
    (("a",), "a"),
]
DISCRETE_LABELS = [
    [1, "x", (2, 3)],
    ["NA", "ZA", " "],
    ["nan", "inf", "x"],
    ["-inf", "1"],
    list(range(100)),
    [str(n) for n in range(1, 101)] + ["other"],
    list(range(-1, 20)),
    list(range(2, 27)),
    list(range(3, 15)),
    [10, 20, 30],
    [1, 2, 5, 7],
    [0, 39],
    ["0", "1"],
    [-1.0, 1.0],
    [2019, 2020],
    [False, True],
    ["2.5", "small"],
    [10**400, 1],
    ["$100", "$250", "$975"],
    [("a",), ("b",)],
    [(0,), (1,)],
    [("a",), ("a", "b")],
    [(None, "a"), ("", "a")],
    ["<NA>", "None"],
    [b"a", b"\x00", b"\xff", 97],
    [(1.5, 2.5), (99.1, 0.5), ()],
    ["E1", "E2", "E10", "E20"],
]


class LabelValidationTest(LabelTestCase):
    def get_rejection_message(self, function, *args):
        """Return the message of the call's ValueError, which must say how to override the check."""
        with self.assertRaises(ValueError) as context:
            function(*args)
        self.assertIn('task="classification"', str(context.exception))
        return str(context.exception)

    def test_discrete_labels_are_returned_unchanged(self):
        for y in DISCRETE_LABELS:
            self.assert_labels_returned_unchanged(y)

    def test_labels_with_raising_getattr_or_iter_are_accepted(self):
        class FakeRecord:
            def __getattr__(self, name):
                raise KeyError(name)

        class FakeNode:
            def __iter__(self):
                raise NotImplementedError

        self.assert_labels_returned_unchanged([FakeRecord(), FakeNode()])

    def test_fit_rejects_continuous_labels(self):
        _, masses = load_dataset("penguin_mass")
        for y in CONTINUOUS_LABELS + [masses, [str(int(mass)) for mass in masses]]:
            with self.subTest(y=y[:3]):
                message = self.get_rejection_message(fit_model_on_labels, y)
                self.assertIn('task="regression"', message)
                self.assertIn(repr(min(y)), message)

    def test_fit_and_score_reject_label_variants(self):
        for first, second in LABEL_VARIANTS:
            with self.subTest(first=first, second=second):
                fit_message = self.get_rejection_message(
                    fit_model_on_labels, ["other", first, second]
                )
                score = fit_model_on_labels(["other", first]).score
                score_message = self.get_rejection_message(score, [[0], [1]], ["other", second])
                for message in (fit_message, score_message):
                    self.assertIn(repr(first), message)
                    self.assertIn(repr(second), message)

    def test_explicit_classification_accepts_continuous_labels_and_variants(self):
        for y in CONTINUOUS_LABELS + LABEL_VARIANTS:
            self.assert_labels_returned_unchanged(y, tasks=["classification"])
        self.assertEqual(
            fit_model_on_labels(["0", "1"], "classification").score([[0], [1]], [0, 1]), 0
        )

    def test_score_rejects_labels_disjoint_from_training_labels(self):
        message = self.get_rejection_message(
            fit_model_on_labels(["0", "1"]).score, [[0], [1]], [0, 1]
        )
        self.assertIn("'0' and 0", message)
        message = self.get_rejection_message(
            fit_model_on_labels(["cat", "dog"]).score, [[0], [1]], [0, 1]
        )
        self.assertIn("[0, 1]", message)
        self.assertIn("['cat', 'dog']", message)

    def test_score_accepts_unseen_label_and_wrong_predictions(self):
        self.assertEqual(fit_model_on_labels(["a", "b"]).score([[0], [1]], ["a", "c"]), 0.5)
        self.assertEqual(fit_model_on_labels(["a", "b"]).score([[0], [1]], ["b", "a"]), 0)

    def test_score_accepts_subset_of_class_codes(self):
        self.assertEqual(fit_model_on_labels(range(100)).score([[3], [97]], [3, 97]), 1)

    def test_equal_labels_of_different_types_are_one_class(self):
        model = KNN(4).fit([[0]] * 4, [1, 1.0, True, 0])
        self.assertEqual(model.predict_proba([[0]]), [{0: 0.25, 1: 0.75}])
        self.assertEqual(model.score([[0]], [1.0]), 1)

    def test_predict_proba_keys_are_sorted_by_value_or_repr(self):
        sets = [frozenset([1]), frozenset([2]), frozenset([3])]
        for expected in (list(range(1, 13)), ["1", "10", "2"], ["x", (2, 3), 10, 9], sets):
            y = random.Random(0).sample(expected, len(expected))
            self.assertEqual(list(fit_model_on_labels(y).predict_proba([[0]])[0]), expected)


class LabelHashTest(unittest.TestCase):
    X, y = [[0], [1], [2], [9]], FakeTensor([0, 1, 1, 0])

    def test_fit_rejects_equal_labels_with_different_hashes(self):
        for task in (None, "classification"):
            model = KNN(3, task=task).fit(self.X, self.y.tolist())
            for y in (self.y, list(self.y), [("room", label) for label in self.y]):
                with self.assertRaisesRegex(
                    TypeError, r"y has equal labels .*tensor\(0\).*\.tolist\(\)"
                ):
                    model.fit(self.X, y)
            self.assertEqual(model.predict([[0]]), [1])

    def test_score_rejects_equal_labels_with_different_hashes(self):
        model = KNN(3).fit(self.X, self.y.tolist())
        self.assertRaisesRegex(TypeError, "y has equal labels", model.score, self.X, self.y)

    def test_tensor_labels_are_rejected_only_if_a_value_repeats(self):
        rng = random.Random(0)
        for _ in range(100):
            values = [rng.randrange(12) for _ in range(4)]
            if len(set(values)) < len(values):
                self.assertRaises(TypeError, KNN(1).fit, self.X, FakeTensor(values))
            else:
                self.assertEqual(KNN(1).fit(self.X, FakeTensor(values)).predict(self.X), values)

    def test_one_hot_labels_are_rejected_as_tensor_or_list(self):
        one_hot = FakeTensor([[1, 0], [0, 1], [0, 1], [1, 0]])
        pattern = r"y\[0\] is .*\[1, 0\].*hashable scalar"
        for task in (None, "classification"):
            model = KNN(3, task=task).fit(self.X, self.y.tolist())
            for y in (one_hot, one_hot.tolist()):
                for method in (model.fit, model.score):
                    self.assertRaisesRegex(TypeError, pattern, method, self.X, y)
            self.assertEqual(model.predict([[0]]), [1])

    def test_tensors_are_accepted_as_rows_and_regression_targets(self):
        model = KNN(3, task="regression").fit(FakeTensor(self.X), self.y)
        self.assertEqual(model.predict(FakeTensor([[0]])), [2 / 3])

    def test_unequal_labels_with_same_repr_are_distinct_classes(self):
        class FakeProduct:
            def __repr__(self):
                return "<Product>"

        y = [FakeProduct(), FakeProduct()]
        self.assertEqual(fit_model_on_labels(y, "classification").predict(make_rows(y)), y)

    def test_labels_with_different_reprs_are_not_compared(self):
        class FakeRoom:
            def __init__(self, number):
                self.number = number

            def __hash__(self):
                return self.number

            def __eq__(self, other):
                return other not in (None, "") and self.number == other.number

        y = [FakeRoom(101), "outside"]  # Comparing these two raises AttributeError.
        self.assertEqual(fit_model_on_labels(y, "classification").predict([[1]]), ["outside"])
