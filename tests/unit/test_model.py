"""The fitted state, the parameters, pickling and scoring."""

import pickle
import sys
import typing
import unittest
from unittest import mock

from knn import KNN, euclidean, nearest, neighbors

X, Y = [[0], [2], [3]], ["a", "b", "b"]


class ModelTest(unittest.TestCase):
    def test_fit_copies_its_input(self):
        rows, labels = [[0.0], [9.0]], ["a", "b"]
        model = KNN(1).fit(rows, labels)
        rows[0][0], labels[0] = 99.0, "c"
        self.assertEqual(model.predict([[1]]), ["a"])

    def test_refit_replaces_fitted_state(self):
        model = KNN(1).fit(X, Y)
        self.assertIs(model.fit([[1, 1]], ["c"]), model)
        self.assertEqual(model.predict_proba([[0, 0]]), [{"c": 1}])

    def test_fit_with_too_few_rows_leaves_model_unchanged(self):
        model = KNN(3).fit(X, Y)
        original_state = pickle.dumps(model)
        self.assertRaises(ValueError, model.fit, [[1, 1]], ["c"])
        self.assertEqual(pickle.dumps(model), original_state)

    def test_error_in_label_repr_leaves_model_unchanged(self):
        class FakeLabel:
            def __repr__(self):
                raise RuntimeError("no repr")

        model = KNN(1).fit(X, Y)
        self.assertRaises(RuntimeError, model.fit, [[1]], [FakeLabel()])
        self.assertEqual(model.predict(X), Y)

    def test_k_can_be_assigned_after_fit(self):
        model = KNN(1).fit(X, Y)
        self.assertEqual(model.predict([[0]]), ["a"])
        model.k = 3
        self.assertEqual(model.predict([[0]]), ["b"])

    def test_fit_is_atomic_at_every_line(self):
        model = KNN(scale=True).fit(X, Y)
        old_state, observed_states = pickle.dumps(model), set()

        def record_state(frame, event, arg):
            observed_states.add(pickle.dumps(model))  # What a KeyboardInterrupt would leave.
            return record_state

        original_trace = sys.gettrace()
        sys.settrace(record_state)
        try:
            model.fit([[i % 7, i // 7] for i in range(70)], ["c", "d"] * 35)
        finally:
            sys.settrace(original_trace)
        self.assertEqual(observed_states, {old_state, pickle.dumps(model)})

    def test_parameters_are_readable(self):
        model = KNN(2, task="regression", weights="distance", scale=True)
        expected = (2, "regression", "distance", True)
        self.assertEqual((model.k, model.task, model.weights, model.scale), expected)

    def test_annotations_can_be_evaluated(self):
        methods = [method for name, method in vars(KNN).items() if not name.startswith("_")]
        for function in [euclidean, nearest, *methods]:
            self.assertIn("return", typing.get_type_hints(function))
        weights = typing.get_type_hints(KNN.__init__)["weights"]
        self.assertEqual(weights, typing.Literal["uniform", "distance"])

    def test_predict_does_not_mutate_model_and_pickle_round_trips(self):
        model = KNN().fit(X, Y)
        original_state = pickle.dumps(model)
        self.assertEqual(model.predict([[0]]), ["b"])
        self.assertEqual(pickle.dumps(model), original_state)
        self.assertEqual(pickle.loads(original_state).predict([[0]]), ["b"])

    def test_predict_consumes_rows_lazily(self):
        def generate_queries():
            for query_index in range(3):
                self.assertEqual(spy.call_count, query_index * len(X))
                yield [0]

        with mock.patch.object(neighbors, "distance", wraps=neighbors.distance) as spy:
            self.assertEqual(KNN().fit(X, Y).predict(generate_queries()), ["b"] * 3)

    def test_repr_is_constructor_call(self):
        call = "KNN(k=7, task='regression', weights='distance', scale=True)"
        self.assertEqual(repr(eval(call)), call)
        self.assertEqual(repr(KNN()), "KNN(k=3, task=None, weights='uniform', scale=False)")

    def test_r_squared_matches_known_value(self):
        # Predictions 1, 2, 6 against 1, 3, 5: 1 - (0 + 1 + 1) / (4 + 0 + 4).
        for unit in (1, 1e-150, 1e149):
            model = KNN(1, task="regression").fit(X, [unit, 2 * unit, 6 * unit])
            self.assertAlmostEqual(model.score(X, [unit, 3 * unit, 5 * unit]), 0.75, places=12)
