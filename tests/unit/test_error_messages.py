"""Invalid input raises an error that names the argument, the index, the value and the fix."""

import unittest
from array import array
from collections import ChainMap, UserDict
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from types import MappingProxyType

from knn import KNN, euclidean, nearest

from ..support.fakes import (
    FakeArray,
    FakeDataFrame,
    FakeMatrix,
    FakeNA,
    FakeNumPyScalar,
    FakeTensor,
)

X, Y = [[0, 0], [1, 1], [5, 5]], [1, 1, 2]
NAN, INF = float("nan"), float("inf")


class BaseErrorTest(unittest.TestCase):
    def setUp(self):
        self.classifier = KNN(1).fit(X, Y)
        self.regressor = KNN(1, task="regression").fit(X, Y)

    @contextmanager
    def assert_error(self, error_type, *substrings):
        """The block must raise a short ASCII message, and leave both models unchanged."""
        with self.assertRaises(error_type) as context:
            yield
        message = str(context.exception)
        for substring in substrings:
            self.assertIn(substring, message)
        self.assertLess(len(message), 300)
        self.assertTrue(message.isascii())
        self.assertEqual(self.classifier.predict(X), Y)
        self.assertEqual(self.regressor.predict(X), Y)

    def assert_row_rejected(self, row, error_type, text_after_name, *substrings):
        """Every public function that takes a row must reject this one, and name the argument."""
        calls = [
            ("X[1]", lambda: self.classifier.fit([[9, 9], row], [7, 8])),
            ("X[1]", lambda: self.classifier.predict([[9, 9], row])),
            ("X[1]", lambda: self.classifier.predict_proba([[9, 9], row])),
            ("X[1]", lambda: self.classifier.score([[9, 9], row], [7, 8])),
            ("point", lambda: self.classifier.neighbors(row)),
            ("points[1]", lambda: nearest([[9, 9], row], [0, 0], 1)),
            ("query", lambda: nearest(X, row, 1)),
            ("b", lambda: euclidean([9, 9], row)),
        ]
        if "features" not in text_after_name:  # The first point defines the feature count.
            calls.append(("a", lambda: euclidean(row, [9, 9])))
        for input_name, call in calls:
            with self.assert_error(error_type, input_name + text_after_name, *substrings):
                call()

    def assert_y_rejected(self, model, y, error_type, *substrings):
        for method in (model.fit, model.score):
            with self.assert_error(error_type, *substrings):
                method(X[::-1], y)

    def assert_number_rejected(self, value, *substrings):
        """The value must be rejected both as a feature value and as a regression target."""
        self.assert_row_rejected([0, value], ValueError, f"[1] is {value!r}", *substrings)
        y = [1, 2, value]
        self.assert_y_rejected(self.regressor, y, ValueError, f"y[2] is {value!r}", *substrings)


class NumberErrorTest(BaseErrorTest):
    def test_missing_value_error_says_to_impute_or_drop(self):
        for value in (NAN, None, "", " ", "nan", FakeNA(), FakeTensor(NAN)):
            self.assert_number_rejected(value, "missing. Impute it, or drop the row")

    def test_out_of_range_error_gives_limit(self):
        for value in (INF, -INF, 1e150, -1e150, 1e200):
            self.assert_number_rejected(value, "out of range", "below 1e+150")

    def test_non_numeric_string_error_mentions_comma_unit_and_missing_value(self):
        for value in ("215,000", "5,1", "$100", "12%", "NA", "mass"):
            self.assert_number_rejected(value, "expected a number", "no comma or unit", "missing")

    def test_header_error_says_to_drop_row(self):
        hint = "Drop the row if it is a header"
        self.assert_row_rejected(["length", "mass"], ValueError, "[0] is 'length'", hint)

    def test_categorical_feature_error_says_to_one_hot_encode(self):
        self.assert_row_rejected([0, "male"], ValueError, "[1] is 'male'", "One-hot", "header")

    def test_complex_number_or_date_error_gives_type(self):
        numpy_scalars = [FakeNumPyScalar(1, kind) for kind in "cMm"]
        for value in [1j, 1 + 0j, date(2020, 1, 1), *numpy_scalars]:
            self.assert_number_rejected(
                value, f"expected a real number, got {type(value).__name__}"
            )

    def test_array_of_complex_numbers_or_dates_is_rejected(self):
        for kind in "cMm":
            self.assert_row_rejected(FakeArray([1, 2], kind), ValueError, "[0] is", "a real number")

    def test_nested_value_error_gives_hint_for_its_argument_only(self):
        for value in ([1, 2], (1, 2), array("h", [1, 2]), [[1], [2]], [1], []):
            self.assert_number_rejected(value, "expected a scalar")
            self.assert_row_rejected([value], ValueError, f"[0] is {value!r}", "nesting", "flatten")
            y = [1, 2, value]
            hints = ("y must be 1-D", "one model for each")
            self.assert_y_rejected(self.regressor, y, ValueError, *hints)
            with self.assertRaises(ValueError) as feature_error:
                self.classifier.neighbors([value])
            self.assertNotRegex(str(feature_error.exception), "comma|missing|header|categor|model")
            with self.assertRaises(ValueError) as target_error:
                self.regressor.fit(X, y)
            self.assertNotRegex(str(target_error.exception), "comma|missing|header|categor|point")

    def test_each_cause_gets_only_its_own_hint(self):
        values_by_hint = {
            "Impute": [NAN, None, "", FakeNA()],
            "out of range": [INF, "-inf", 1e200, -(10**400)],
            "comma": ["215,000", "$100", "NA", "male", b"NA"],
            "a scalar": [[1], (1, 2), FakeArray([1, 2], "i"), FakeTensor([1, 2])],
            "real number": [1j, date(2020, 1, 1), FakeNumPyScalar(1, "c")],
        }
        for expected_hint, values in values_by_hint.items():
            for value in values:
                with self.assertRaises(ValueError) as feature_error:
                    self.classifier.predict([[0, value]])
                with self.assertRaises(ValueError) as target_error:
                    self.regressor.fit(X, [1, 2, value])
                for message in (str(feature_error.exception), str(target_error.exception)):
                    actual_hints = [hint for hint in values_by_hint if hint in message]
                    self.assertEqual(actual_hints, [expected_hint])
                self.assertNotIn("One-hot", str(target_error.exception))

    def test_long_value_is_truncated(self):
        self.assert_row_rejected([0, 10**400], ValueError, "[1] is 1000", "0...:")

    def test_query_out_of_range_after_standardization_is_rejected(self):
        with self.assert_error(ValueError, "scaled X[1][0]"):
            KNN(1, scale=True).fit([[0], [1e-100]], [1, 2]).predict([[0], [1e100]])


class ShapeErrorTest(BaseErrorTest):
    def test_wrong_feature_count_error_gives_both_counts(self):
        for row in ([], [1], [1, 2, 3]):
            self.assert_row_rejected(row, ValueError, f" has {len(row)} features", "expected 2")

    def test_scalar_row_error_says_that_x_must_be_2d(self):
        self.assert_row_rejected(5, TypeError, " is 5", "X must be 2-D", "[[5, 5]]")

    def test_strings_sets_and_mappings_are_rejected(self):
        mappings = [cls({1: 1, 2: 2}) for cls in (dict, UserDict, ChainMap, MappingProxyType)]
        for value in ("12", b"12", bytearray(b"12"), {1, 2}, frozenset([1, 2]), None, *mappings):
            text = f" is {value!r}: expected an ordered iterable"
            self.assert_row_rejected(value, TypeError, text)
            self.assert_y_rejected(self.classifier, value, TypeError, "y" + text)
            for call in (self.classifier.predict, lambda rows: self.classifier.fit(rows, [1, 2])):
                with self.assert_error(TypeError, "X" + text):
                    call(value)

    def test_dataframe_error_says_to_pass_rows(self):
        with self.assert_error(TypeError, "X has columns", ".to_numpy()"):
            self.classifier.fit(FakeDataFrame(X), Y)

    def test_matrix_error_says_to_convert_to_dense_array(self):
        for call in (self.classifier.predict, lambda rows: self.classifier.fit(rows, Y)):
            with self.assert_error(TypeError, "X is a matrix", "dense 2-D array"):
                call(FakeMatrix(X))

    def test_column_vector_error_says_that_y_must_be_1d(self):
        hint = "y must be 1-D"
        self.assert_y_rejected(self.classifier, [[1], [2], [3]], TypeError, "y[0] is [1]", hint)
        self.assert_y_rejected(self.regressor, [[1], [2], [3]], ValueError, "y[0] is [1]", hint)
        for model in (self.classifier, self.regressor):
            self.assert_y_rejected(model, FakeDataFrame(Y), TypeError, "y has columns", hint)

    def test_empty_input_is_rejected(self):
        with self.assert_error(ValueError, "X is empty", "at least 1"):
            self.classifier.fit([], [])
        with self.assert_error(ValueError, "X has 0 rows", "at least 1"):
            self.classifier.score([], [])
        with self.assert_error(ValueError, "points is empty"):
            nearest([], [1], 1)
        with self.assert_error(ValueError, "X[0] has 0 features", "at least 1"):
            self.classifier.fit([[]], [1])
        with self.assert_error(ValueError, "a has 0 features", "at least 1"):
            euclidean([], [])

    def test_length_mismatch_error_gives_both_lengths(self):
        self.assert_y_rejected(self.classifier, [1, 2], ValueError, "X has 3 rows, y has 2")
        self.assert_y_rejected(self.regressor, [1, 2, 3, 4], ValueError, "X has 3 rows, y has 4")

    def test_error_from_callers_iterator_propagates(self):
        with self.assert_error(TypeError, "has no len"):
            self.classifier.predict([map(len, [1, 2])])


class LabelErrorTest(BaseErrorTest):
    def test_missing_label_is_rejected(self):
        for model in (self.classifier, KNN(1, task="classification").fit(X, Y)):
            for label in (NAN, Decimal("NaN"), None, "", FakeNA()):
                self.assert_y_rejected(
                    model, [1, label, 2], ValueError, f"y[1] is {label!r}", "missing", "drop"
                )

    def test_unhashable_label_is_rejected(self):
        for label in ((3, [4]), {3}):
            self.assert_y_rejected(self.classifier, [1, 2, label], TypeError, f"y[2] is {label!r}")

    def test_r_squared_rejects_constant_targets(self):
        with self.assert_error(ValueError, "y is constant (0.1)", "undefined"):
            self.regressor.score(X, [0.1] * 3)


class ParameterErrorTest(BaseErrorTest):
    def assign_k(self, k):
        self.classifier.k = k

    def test_k_must_be_positive_int(self):
        non_integers = [2.5, 2.0, True, "3", None, FakeArray(2.5, "f"), FakeArray([1, 3], "i")]
        for error_type, ks in ((ValueError, [0, -1]), (TypeError, non_integers)):
            for k in ks:
                for call in (KNN, lambda k: nearest(X, [0, 0], k), self.assign_k):
                    with self.assert_error(error_type, f"k is {k!r}", "an int >= 1"):
                        call(k)

    def test_k_above_row_count_is_rejected(self):
        for call in (lambda k: KNN(k).fit(X, Y), lambda k: nearest(X, [0, 0], k), self.assign_k):
            with self.assert_error(ValueError, "k is 4", "at most 3", "number of rows"):
                call(4)

    def test_leave_one_out_rejects_invalid_ks(self):
        with self.assert_error(TypeError, "ks is 5", "iterable of k values"):
            self.classifier.leave_one_out(5)
        with self.assert_error(ValueError, "k is 3", "at most 2"):
            self.classifier.leave_one_out([1, 3])
        with self.assert_error(ValueError, "k is 1", "at most 0"):
            KNN(1).fit([[0]], ["a"]).leave_one_out([1])
        with self.assert_error(TypeError, "k is True"):
            self.classifier.leave_one_out([1, True])

    def test_invalid_option_error_lists_choices(self):
        with self.assert_error(ValueError, "task is 'regress'", "'classification', 'regression'"):
            KNN(task="regress")
        with self.assert_error(ValueError, "weights is None", "'uniform', 'distance'"):
            KNN(weights=None)
        with self.assert_error(ValueError, "scale is 'no'", "False, True"):
            KNN(scale="no")

    def test_read_only_parameter_rejects_assignment(self):
        for name in ("task", "weights", "scale"):
            with self.assert_error(AttributeError, f"{name} is read-only", "create a new KNN"):
                setattr(self.classifier, name, "x")

    def test_unfitted_model_error_says_to_call_fit(self):
        model = KNN()
        for method in (model.predict, model.predict_proba, model.neighbors, model.leave_one_out):
            with self.assert_error(ValueError, "not fitted", "call fit"):
                method([])
        with self.assert_error(ValueError, "not fitted", "call fit"):
            model.score(X, Y)

    def test_predict_proba_is_rejected_under_regression(self):
        with self.assert_error(ValueError, "call predict"):
            self.regressor.predict_proba(X)
