"""A refit during another call, as from a second thread, gives the old or the new result."""

import sys
import unittest
from unittest import mock

from knn import KNN

OLD_DATA = [[i] for i in range(30)], ["a", "a", "b"] * 10
NEW_DATA = [[100 - 3 * i] for i in range(40)], ["a", "c", "c", "c"] * 10
QUERIES = [[2], [17]]
METHOD_CALLS = {
    "predict": lambda model: model.predict(QUERIES),
    "predict_proba": lambda model: model.predict_proba(QUERIES),
    "neighbors": lambda model: model.neighbors(QUERIES[0]),
    "score": lambda model: model.score(QUERIES, ["a", "b"]),
    "leave_one_out": lambda model: model.leave_one_out([1, 2]),
}


def inject_refit(call, model, frame_number):
    """Return call(model), with a refit at function call `frame_number`, or None if it has fewer."""
    frame_count = 0

    def trace_call(frame, event, arg):
        nonlocal frame_count
        frame_count += 1
        if frame_count == frame_number:
            model.fit(*NEW_DATA)

    original_trace = sys.gettrace()
    sys.settrace(trace_call)
    try:
        result = call(model)
    finally:
        sys.settrace(original_trace)
    return result if frame_count >= frame_number else None


class ThreadSafetyTest(unittest.TestCase):
    def test_refit_during_call_gives_old_or_new_result(self):
        for name, call in METHOD_CALLS.items():
            old_result = call(KNN(scale=True).fit(*OLD_DATA))
            new_result = call(KNN(scale=True).fit(*NEW_DATA))
            self.assertNotEqual(old_result, new_result)
            for frame_number in range(1, 100):
                with self.subTest(name, frame_number=frame_number):
                    actual = inject_refit(call, KNN(scale=True).fit(*OLD_DATA), frame_number)
                    if actual is None:
                        break
                    self.assertIn(actual, [old_result, new_result])

    def test_k_assigned_during_refit_on_fewer_rows_raises_value_error(self):
        def assign_k(points):
            model.k = 20  # fit has validated k, and has not yet replaced the 30 old rows.

        for name, call in METHOD_CALLS.items():
            model = KNN().fit(*OLD_DATA)
            with mock.patch("knn.model.build_block_index", assign_k):
                model.fit([[0], [1], [2]], ["a", "b", "b"])
            with self.subTest(name):
                self.assertRaisesRegex(ValueError, "k is 20: expected at most 3", call, model)
                model.k = 3
                self.assertEqual(model.predict([[0]]), ["b"])

    def test_call_keeps_its_initial_fitted_state_and_k(self):
        def refit_between_queries(model):
            yield QUERIES[0]
            model.k = 1
            model.fit([[0, 0]], ["z"])
            yield QUERIES[1]

        for call in (KNN.predict, KNN.predict_proba, lambda model, X: model.score(X, ["a", "b"])):
            model = KNN().fit(*OLD_DATA)
            expected = call(model, QUERIES)
            self.assertEqual(call(model, refit_between_queries(model)), expected)
            self.assertEqual(model.predict([[0, 0]]), ["z"])
