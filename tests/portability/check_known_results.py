"""Check every public name against known values and brute-force results, without unittest.

micropython -m tests.portability.check_known_results
"""

import math
import sys
from array import array

from knn import KNN, Neighbor, euclidean, nearest
from knn.neighbors import USE_BLOCKS

from .assertions import assert_equal, assert_raises

X, Y = [[0, 0], [5, 5]], ["a", "b"]


def check_distances():
    assert_equal(round(euclidean((2, 5), (-3, 7)), 12), round(math.sqrt(29), 12))
    assert_equal({i for _, i in nearest([[2, 9], [6, 7], [9, 9]], [0, 0], 1)}, {0, 1})
    assert_equal(nearest([["10"], [" 2 "], array("B", [16])], ["3"], 1), [(1.0, 1)])


def check_number_parsing():
    for zero in ("0", "-0.0", " .0 ", "0e5", "1e-999", b"0", False, 0):
        assert_equal(euclidean([zero], [3]), 3.0)
    labels = ["E1", "E2", "E10", "E20", ".", "0"]
    rows = [[i] for i in range(len(labels))]
    assert_equal(KNN(1).fit(rows, labels).predict(rows), labels)


def check_classification():
    model = KNN(3).fit([[1], [2], [2], [-2], [-2], [9]], ["a", "b", "b", "b", "c", "d"])
    assert_equal(model.predict([[0]]), ["b"])
    assert_equal(model.predict_proba([[0]]), [{"a": 2 / 6, "b": 3 / 6, "c": 1 / 6, "d": 0.0}])
    expected = [Neighbor(1.0, 0, "a", 2 / 6), Neighbor(2.0, 1, "b", 1 / 6)]
    assert_equal(model.neighbors([0])[:2], expected)
    model.k = 1
    assert_equal(model.score([[1], [9]], ["a", "a"]), 0.5)
    assert_equal(repr(model), "KNN(k=1, task=None, weights='uniform', scale=False)")
    assert_equal(KNN(2).fit([[1], [5]], ["z", "a"]).predict([[0]]), ["z"])
    assert_equal(KNN(1).fit([[0]] * 3, [2, (5,), 10]).predict([[0]]), [(5,)])
    assert_equal(KNN(1).fit([[0]] * 2, [2, 10]).predict([[0]]), [10])


def check_regression():
    model = KNN(3, task="regression", weights="distance").fit([[0], [0], [3]], [10, 20, 90])
    assert_equal(model.predict([[0], [2]]), [15.0, 52.5])
    model = KNN(1, task="regression").fit([[0], [1], [5], [6]], [0, 2, 2, 0])
    assert_equal(model.score([[0], [1], [5], [6]], [1, 3, 3, 1]), 0.0)
    scores = model.leave_one_out([1, 2])
    assert_equal({k: round(score, 9) for k, score in scores.items()}, {1: -3.0, 2: -1.5})
    # With 30 duplicates, each residual is 30 / 29 times the target's difference from the mean.
    model.fit([[0]] * 30, range(30))
    assert_equal(round(model.leave_one_out([5])[5], 9), round(1 - (30 / 29) ** 2, 9))


def check_standardization():
    model = KNN(2, scale=True).fit([[0, 0.3], [200, 0.1 + 0.2]], ["a", "b"])
    assert_equal([neighbor.distance for neighbor in model.neighbors([300, 0.3])], [1.0, 3.0])


def check_block_index():
    rows = [[i * 7 % 19, i * 11 % 23] for i in range(300)]
    model = KNN(1).fit(rows, range(300))
    assert_equal(bool(model._fitted_state.block_index), USE_BLOCKS)
    for k in (1, 5, 60):
        model.k = k
        for query in ([0, 0], [9, 11], [4.5, 30]):
            actual = [(neighbor.distance, neighbor.row) for neighbor in model.neighbors(query)]
            assert_equal(actual, sorted(actual))
            expected = {row_index: d for d, row_index in nearest(rows, query, k)}
            assert_equal(sorted(row_index for _, row_index in actual), sorted(expected))
            assert all(abs(d - expected[row_index]) <= 1e-15 * d for d, row_index in actual)


def check_tie_tolerance():
    model = KNN(1).fit([[0.1], [0.3]], ["a", "b"])
    assert_equal(model.predict_proba([[0.2]]), [{"a": 0.5, "b": 0.5}])
    model = KNN(1, scale=True).fit([[1], [3], [8]], ["a", "b", "c"])
    assert_equal(model.predict([[2]]), ["a"])
    model = KNN(1).fit([[1700000000, 20], [1700000000, 21]], ["warm", "cold"])
    assert_equal(model.predict([[1700864000, 20]]), ["warm"])
    model = KNN(4, weights="distance").fit([[4], [5], [10], [20]], ["a", "b", "b", "a"])
    assert_equal(model.predict([[0]]), ["a"])


def check_unit_invariance():
    """Iris in millimeters is integers, whose ties are exact. Centimeters must predict the same."""
    with open(__file__.replace("portability/check_known_results.py", "data/iris.csv")) as file:
        rows = [line.strip().split(",") for line in file]
    y = [row[4] for row in rows]
    for feature_indices in ([0, 1], [2, 3], [3, 2, 1, 0]):
        centimeters = [[float(row[i]) for i in feature_indices] for row in rows]
        millimeters = [[round(x * 10) for x in row] for row in centimeters]
        for k in (1, 2, 5):
            expected = KNN(k).fit(millimeters[::2], y[::2]).predict(millimeters)
            assert_equal(KNN(k).fit(centimeters[::2], y[::2]).predict(centimeters), expected)


def check_point_errors():
    model = KNN(1).fit(X, Y)
    regressor = KNN(1, task="regression")
    assert_raises(ValueError, "b has 1 features: expected 2", euclidean, [1, 2], [1])
    for value in ("NA", "", "5,1", None, float("nan")):
        rows = [[1, 1], [value, 1]]
        assert_raises(ValueError, "X[1][0] is " + repr(value), model.fit, rows, Y, hint="missing")
    assert_raises(ValueError, "X[0][0] is 1e+200", model.predict, [[1e200, 0]], hint="out of range")
    for value in (".", "-.", "_", "E2", "E10", " .e0", b".", b"E10"):
        prefix = "X[0][0] is " + repr(value)
        assert_raises(ValueError, prefix, model.predict, [[value, 0]], hint="comma")
    for value in ([1, 2], (1, 2), array("h", [1, 2])):
        suffix = " is " + repr(value)
        assert_raises(ValueError, "point[0]" + suffix, model.neighbors, [value], hint="flatten")
        assert_raises(ValueError, "y[1]" + suffix, regressor.fit, X, [1, value], hint="model")
    assert_raises(ValueError, "X[0][0] is 1000", model.predict, [[10**400, 0]])
    assert_raises(TypeError, "X[0] is 5: expected an ordered iterable", model.predict, [5, 5])
    assert_raises(TypeError, "point is '12'", model.neighbors, "12")
    assert_raises(TypeError, "point is {0: 3}", model.neighbors, {0: 3})
    assert_equal(model.predict(X), Y)


def check_label_errors():
    model = KNN(1).fit(X, Y)
    assert_raises(ValueError, "X has 2 rows, y has 1", model.score, X, ["a"])
    assert_raises(ValueError, "y looks continuous ([1, 21.5])", model.fit, X, [1, 21.5])
    assert_raises(ValueError, "y looks continuous (['17', '90'])", model.fit, X, ["17", "90"])
    assert_raises(ValueError, "y looks continuous ([12, 13,", model.fit, [[0]] * 33, range(12, 45))
    assert_raises(ValueError, "the labels 'OK ' and 'ok' look like", model.fit, X, ["ok", "OK "])
    for label in (" '1.0' ", " 1 "):  # On MicroPython, labels of mixed types are in set order.
        assert_raises(ValueError, "the labels", model.fit, X, [1, "1.0"], hint=label)
    prefix = "y has the labels [0, 1], but the training set has only ['a', 'b']"
    assert_raises(ValueError, prefix, model.score, X, [0, 1])
    assert_raises(ValueError, "y[1] is ''", model.fit, X, ["a", ""])
    assert_raises(ValueError, "y[1] is nan", model.fit, X, [1, float("nan")])
    assert_raises(ValueError, "y[1] is (None,)", model.fit, X, [("a",), (None,)], hint="missing")
    assert_raises(ValueError, "the labels ('A',) and ('a',)", model.fit, X, [("a",), ("A",)])
    assert_raises(TypeError, "y[0] is [1]", model.fit, X, [[1], [2]])
    assert_raises(TypeError, "y[0] is {'a': 1}", model.fit, X, [{"a": 1}, {"a": 2}], hint="1-D")
    assert_equal(model.predict(X), Y)


def check_parameter_errors():
    model = KNN(1).fit(X, Y)
    regressor = KNN(1, task="regression").fit(X, [1, 2])
    assert_raises(ValueError, "k is 3: expected at most 2", nearest, X, [0, 0], 3)
    assert_raises(TypeError, "k is True", KNN, True)
    assert_raises(ValueError, "k is 0", setattr, model, "k", 0)
    assert_raises(AttributeError, "task is read-only", setattr, model, "task", "regression")
    assert_raises(TypeError, "ks is 5", model.leave_one_out, 5)
    assert_raises(ValueError, "k is 2: expected at most 1", model.leave_one_out, [2])
    assert_raises(ValueError, "task is 'mean'", lambda: KNN(task="mean"))
    assert_raises(ValueError, "this KNN is not fitted", KNN().predict, X)
    assert_raises(ValueError, "predict_proba is undefined", KNN(task="regression").predict_proba, X)
    assert_raises(ValueError, "y is constant (1.0)", regressor.score, X, [1, 1])
    assert_equal(model.predict(X), Y)


CHECKS = [
    check_distances,
    check_number_parsing,
    check_classification,
    check_regression,
    check_standardization,
    check_block_index,
    check_tie_tolerance,
    check_unit_invariance,
    check_point_errors,
    check_label_errors,
    check_parameter_errors,
]

if __name__ == "__main__":
    for check in CHECKS:
        check()
    print("known results passed on", sys.implementation.name, sys.platform)
