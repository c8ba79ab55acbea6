"""Check the results that must hold with 32-bit or 30-bit floats, as on most microcontrollers.

test_single_precision.py emulates such floats. On a real single-precision build:

    micropython -m tests.portability.check_single_precision
"""

import random

from knn import KNN, nearest
from knn.neighbors import USE_BLOCKS

from .assertions import assert_equal, assert_raises, assert_within_one_percent
from .check_known_results import check_block_index


def check_small_variation_is_standardized():
    pressures = [[101325 + i / 100] for i in range(40)]
    model = KNN(40, scale=True).fit(pressures, ["a"] * 40)
    span = model.neighbors(pressures[0])[-1].distance
    assert 3 < span < 3.6, span  # In exact arithmetic, 0.39 is 3.38 standard deviations.


def check_variation_in_last_digits_is_standardized():
    model = KNN(1, scale=True).fit([[8000000, 0], [8000010, 1]], ["a", "b"])
    assert_equal(model.predict([[8000004, 1]]), ["b"])
    longitudes = [[-122.4194 + i * 0.00001] for i in range(21)]  # These lie within 20 m.
    timestamps = [[1700000000 + i * 180] for i in range(21)]  # In seconds, over one hour.
    for X in (longitudes, timestamps):
        span = KNN(21, scale=True).fit(X, ["a"] * 21).neighbors(X[0])[-1].distance
        assert 2.8 < span < 3.8, span  # In exact arithmetic, it is 3.3 standard deviations.


def check_constant_feature_is_left_unscaled():
    for value in (0, 0.1, -3.7, 1013.2):
        model = KNN(1, scale=True).fit([[value]] * 30, ["a"] * 30)
        assert_within_one_percent(model.neighbors([value + 2])[0].distance, 2)


def check_r_squared_with_variation_in_last_digits():
    X, y = [[0], [1]], [8000000, 8000010]
    model = KNN(1, task="regression").fit(X, y)
    assert_equal(model.score(X, y), 1)
    assert_raises(ValueError, "y is constant", model.score, X, [8000010, 8000010])


def check_unedited_source_builds_index():
    random.seed(0)
    for feature_count, unit, offset in ((300, 1, 0), (3, 1e-12, 0), (3, 1e14, 0), (3, 0.1, 1e5)):
        X = [[offset + random.random() * unit for _ in range(feature_count)] for _ in range(30)]
        has_index = bool(KNN().fit(X, ["a"] * 30)._fitted_state.block_index)
        assert has_index == USE_BLOCKS, (feature_count, unit, offset)


def check_equidistant_12_bit_rows_tie():
    random.seed(0)
    for feature_count in (2, 3, 6):
        for _ in range(200):
            reading = [random.getrandbits(12) for _ in range(feature_count)]
            rotations = [reading[i:] + reading[:i] for i in range(feature_count)]
            assert_equal(len(nearest(rotations, [0] * feature_count, 1)), feature_count)
    assert_equal(len(nearest([[4095], [4094]], [0], 1)), 1)


def check_out_of_range_values_are_rejected():
    for y in ([3e38, 3e38], [-2e15, 1]):
        assert_raises(ValueError, "y[0] is", KNN(2, task="regression").fit, [[0], [1]], y)
    prefix = "points[0][0] is '1e19': the value is out of range"
    assert_raises(ValueError, prefix, nearest, [["1e19"]], [0], 1, hint="below 1e+15.")
    model = KNN(1, scale=True).fit([[0], [1e-10]], ["a", "b"])
    assert_raises(ValueError, "scaled X[0][0] is", model.predict, [[1e10]])


def check_in_range_values_do_not_overflow():
    X, y = [[-9e14] * 8, [9e14] * 8] * 50, [-9e14, 9e14] * 50
    for scale in (False, True):
        model = KNN(100, task="regression", weights="distance", scale=scale).fit(X, y)
        assert_within_one_percent(model.predict([[3e14] * 8])[0], 3e14)
        assert_within_one_percent(model.score(X[:2], y[:2][::-1]), -3)


def check_rounding_prunes_no_neighbor():
    random.seed(0)
    for unit in (1, 1e-22, 1e11):
        positions = [random.getrandbits(8) * unit for _ in range(100)]
        X = [[position * 0.1, position * 0.3, position * 0.7] for position in positions]
        for k in (1, 3, 8):
            model = KNN(k).fit(X, ["a"] * 100)
            for query in X[:15]:
                actual = [(neighbor.distance, neighbor.row) for neighbor in model.neighbors(query)]
                assert_equal(actual, nearest(X, query, k))


def run_checks():
    check_small_variation_is_standardized()
    check_variation_in_last_digits_is_standardized()
    check_constant_feature_is_left_unscaled()
    check_r_squared_with_variation_in_last_digits()
    check_unedited_source_builds_index()
    check_equidistant_12_bit_rows_tie()
    check_out_of_range_values_are_rejected()
    check_in_range_values_do_not_overflow()
    check_block_index()
    check_rounding_prunes_no_neighbor()
    print("single-precision checks passed")


if __name__ == "__main__":
    run_checks()
