"""Labels that wrap one value: one-element sequences, pyarrow scalars and database records."""

import sqlite3
import unittest
from collections import namedtuple
from contextlib import closing
from enum import Enum
from itertools import product

from knn import KNN

from ..support import oracle
from ..support.datasets import generate_tied_cases
from ..support.fakes import FakeArrowScalar, FakeDatabaseRecord, FakeNA, FakeSQLAlchemyRow
from ..support.labels import CLASSIFICATION_TASKS, LabelTestCase, fit_model_on_labels, make_rows


def make_sqlite_row(*values):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.row_factory = sqlite3.Row
        return connection.execute("SELECT " + ", ".join("?" * len(values)), values).fetchone()


class WrappedValueTest(unittest.TestCase):
    """A one-element sequence or a pyarrow scalar is validated as the value that it wraps."""

    WRAPPERS = [
        lambda value: (value,),
        FakeSQLAlchemyRow,
        FakeArrowScalar,
        lambda value: (FakeArrowScalar(value),),
    ]

    def test_missing_label_is_rejected_under_any_task(self):
        missing_values = [None, "", float("nan"), FakeNA()]
        for wrap, value, task in product(self.WRAPPERS, missing_values, CLASSIFICATION_TASKS):
            model = fit_model_on_labels([wrap("a"), wrap("b")], task)
            y = [wrap("a"), wrap("a"), wrap(value), wrap(value)]
            for method in (model.fit, model.score):
                with self.assertRaisesRegex(ValueError, r"y\[2\] is .*the label is missing"):
                    method(make_rows(y), y)

    def test_missing_pyarrow_scalar_is_rejected_among_plain_one_element_tuples(self):
        for value in (None, ""):
            with self.assertRaisesRegex(ValueError, r"y\[1\] is .*the label is missing"):
                fit_model_on_labels([("a",), (FakeArrowScalar(value),)])

    def test_continuous_labels_are_rejected_with_their_values(self):
        for wrap in self.WRAPPERS:
            with self.assertRaisesRegex(ValueError, r"y looks continuous .*\d\.5"):
                fit_model_on_labels([wrap(value) for value in (1.5, 2.5, 99.5)])

    def test_variants_are_rejected_with_both_spellings(self):
        for wrap, (first, second) in product(self.WRAPPERS, [("ok", "OK "), ("07", "7.0")]):
            model = fit_model_on_labels([wrap(first)])
            for method in (model.fit, model.score):
                with self.assertRaisesRegex(ValueError, "variants of one class") as context:
                    method([[0], [1]], [wrap(first), wrap(second)])
                self.assertIn(repr(first), str(context.exception))
                self.assertIn(repr(second), str(context.exception))


class ArrowScalarTest(LabelTestCase):
    def test_equal_values_from_different_chunks_are_one_class(self):
        y = [FakeArrowScalar(value, chunk_index=i // 2) for i, value in enumerate("baac")]
        for task in CLASSIFICATION_TASKS:
            model = KNN(3, task=task).fit(make_rows(y), y)
            self.assertEqual(model.predict([[0]]), ["a"])
            self.assertEqual(model.predict_proba([[0]]), [{"a": 2 / 3, "b": 1 / 3, "c": 0}])
            self.assertEqual([n.label for n in model.neighbors([0])], ["b", "a", "a"])
            self.assertEqual(model.score(make_rows(y), y), 0.5)

    def test_predictions_match_oracle_on_plain_values(self):
        for (rng, X, y, query, k), task in product(generate_tied_cases(100), CLASSIFICATION_TASKS):
            scalars = (FakeArrowScalar(label, chunk_index=rng.randrange(3)) for label in y)
            actual = KNN(k, task=task).fit(X, scalars).predict([query])
            self.assertEqual(actual, [oracle.predict_label(X, y, query, k)])

    def test_tuples_of_scalars_are_returned_unchanged(self):
        a, b, null = FakeArrowScalar("a"), FakeArrowScalar("b"), FakeArrowScalar(None)
        for y in ([(a,), (b,)], [(a, b), (null, b)]):
            self.assert_labels_returned_unchanged(y)

    def test_regression_targets_are_converted(self):
        model = fit_model_on_labels([FakeArrowScalar(10), FakeArrowScalar("2.5")], "regression")
        self.assertEqual(model.predict([[0], [1]]), [10, 2.5])
        with self.assertRaisesRegex(ValueError, r"y\[1\] is None: the value is missing"):
            model.score([[0], [1]], [FakeArrowScalar(10), FakeArrowScalar(None)])


class RecordTest(LabelTestCase):
    def test_one_column_record_is_rejected_like_one_element_list(self):
        wrappers = [make_sqlite_row, FakeDatabaseRecord, lambda value: [value]]
        pattern = r"y\[1\] is .*row\[0\] of a one-column row.*y must be 1-D: flatten it"
        for wrap, value, task in product(wrappers, ["dog", None, 2.5], CLASSIFICATION_TASKS):
            model = fit_model_on_labels(["cat", "dog"], task)
            for method in (model.fit, model.score):
                with self.assertRaisesRegex(TypeError, pattern):
                    method([[0], [1]], ["cat", wrap(value)])

    def test_one_column_record_is_rejected_as_regression_target(self):
        with self.assertRaisesRegex(ValueError, r"y\[0\] is .*y must be 1-D: flatten it"):
            fit_model_on_labels([make_sqlite_row(2.5)], "regression")

    def test_records_with_several_columns_are_returned_unchanged(self):
        self.assert_labels_returned_unchanged([make_sqlite_row(1, "a"), make_sqlite_row(2, None)])

    def test_one_element_sequences_are_returned_unchanged(self):
        for y in ([("a",), ("b",)], [(0,), (1,)], [FakeSQLAlchemyRow(0), FakeSQLAlchemyRow(1)]):
            self.assert_labels_returned_unchanged(y)

    def test_labels_with_member_named_keys_are_returned_unchanged(self):
        Shortcut = namedtuple("Shortcut", "keys")
        self.assert_labels_returned_unchanged([Shortcut("ctrl+c"), Shortcut(len)])
        for base in (None, str):
            Item = Enum("Item", {"keys": "k", "phone": "p"}, type=base)
            self.assert_labels_returned_unchanged(list(Item))

    def test_enums_with_keys_method_are_returned_unchanged(self):
        class EnumWithKeys(Enum):
            @classmethod
            def keys(cls):
                return list(cls.__members__)

        for base in (int, str):  # An int has no length, and each str has a length of 1.
            Grade = EnumWithKeys("Grade", {"passed": "1", "failed": "2"}, type=base)
            self.assert_labels_returned_unchanged(list(Grade))
