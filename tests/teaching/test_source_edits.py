"""A student's edit to the lesson takes effect in every public method."""

import json
import math
import random
import re
import statistics
import sys
import unittest
from collections import Counter
from itertools import product

from ..support.datasets import load_dataset
from ..support.package_copy import (
    MICROPYTHON_PATH,
    copy_package,
    replace_body,
    requires_micropython,
    run_program,
)

SQUARED_EUCLIDEAN = "sum((x - y) ** 2 for x, y in zip(a, b))"
MANHATTAN = "sum(abs(x - y) for x, y in zip(a, b))"
METRICS = {
    "Manhattan": MANHATTAN,
    "squared Euclidean": SQUARED_EUCLIDEAN,
    "Chebyshev": "max(abs(x - y) for x, y in zip(a, b))",
    "weighted": "math.sqrt(sum(w * (x - y) ** 2 for w, x, y in zip((1, 1, 1, 0), a, b)))",
    "first two features": "math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)",
    "rounded": f"round(math.sqrt({SQUARED_EUCLIDEAN}), 6)",
    "periodic hours": (
        "math.sqrt(min(abs(a[3] - b[3]), 24 - abs(a[3] - b[3])) ** 2"
        " + sum((x - y) ** 2 for x, y in zip(a[:3], b[:3])))"
    ),
}
K = 3
RNG = random.Random(0)
ROWS = [[RNG.gauss(0, stdev) for stdev in (1, 2, 5)] + [RNG.uniform(0, 24)] for _ in range(170)]
X, QUERIES = ROWS[:150], ROWS[150:]  # Enough rows for several blocks, and no ties.
TARGETS = [sum(row) - 12 + RNG.random() for row in ROWS]
LABELS = [int(target > 0) for target in TARGETS]

FIT_1D_PROGRAM = "from knn import KNN\nmodel = KNN(3).fit([[i] for i in range(150)], range(150))\n"
ALL_METHODS_PROGRAM = f"""
import json
from knn import KNN
X, queries = {X}, {QUERIES}
for task, y in (("classification", {LABELS}), ("regression", {TARGETS})):
    for scale in (False, True):
        model = KNN({K}, task=task, scale=scale).fit(X, y[: len(X)])
        results = model.predict(queries)
        for query in queries:
            for neighbor in model.neighbors(query):
                results += [neighbor.distance, neighbor.row]
        if task == "classification":
            results += [probabilities[1] for probabilities in model.predict_proba(queries)]
        results += [model.score(queries, y[len(X) :]), model.leave_one_out([{K}])[{K}]]
        print(json.dumps(results))
"""


def compute_expected_results(metric, task, scale):
    """Return one output line of ALL_METHODS_PROGRAM, computed by a naive kNN with this metric."""
    compute_distance = eval(f"lambda a, b: {metric}", {"math": math})
    y = TARGETS if task == "regression" else LABELS
    stdevs = [statistics.pstdev(feature) if scale else 1 for feature in zip(*X)]
    points = [[x / stdev for x, stdev in zip(row, stdevs)] for row in ROWS]
    training_indices, test_indices = range(len(X)), range(len(X), len(ROWS))

    def find_neighbors(i):
        pairs = [(compute_distance(points[j], points[i]), j) for j in training_indices if j != i]
        return sorted(pairs)[:K]

    def predict_row(i):
        labels = [y[j] for _, j in find_neighbors(i)]
        if task == "regression":
            return statistics.fmean(labels)
        return Counter(labels).most_common(1)[0][0]

    def score_rows(indices):
        if task == "regression":
            mean_squared_error = statistics.fmean((predict_row(i) - y[i]) ** 2 for i in indices)
            return 1 - mean_squared_error / statistics.pvariance([y[i] for i in indices])
        return statistics.fmean(predict_row(i) == y[i] for i in indices)

    results = [predict_row(i) for i in test_indices]
    for i in test_indices:
        for pair in find_neighbors(i):
            results += pair
    if task == "classification":
        results += [statistics.fmean(y[j] for _, j in find_neighbors(i)) for i in test_indices]
    return results + [score_rows(test_indices), score_rows(training_indices)]


def disable_block_index(directory):
    path = directory / "knn" / "neighbors.py"
    source = path.read_text(encoding="utf-8")
    source = re.sub(r"^USE_BLOCKS\b.*", "USE_BLOCKS = False", source, flags=re.M)
    path.write_text(source, encoding="utf-8")


class SourceEditTest(unittest.TestCase):
    interpreter = sys.executable

    def run_with_edit(self, function_name, body, program, use_blocks=True):
        """Replace one function's body, run the program, and return its output lines."""
        with copy_package() as directory:
            replace_body(directory, function_name, body)
            if not use_blocks:
                disable_block_index(directory)
            return run_program(directory, program, [self.interpreter])

    def assert_edit_applies_metric(self, function_name, body, metric):
        lines = self.run_with_edit(function_name, body, ALL_METHODS_PROGRAM)
        cases = list(product(("classification", "regression"), (False, True)))
        self.assertEqual(len(lines), len(cases))
        for line, case in zip(lines, cases):
            actual, expected = json.loads(line), compute_expected_results(metric, *case)
            self.assertEqual(len(actual), len(expected))
            for actual_value, expected_value in zip(actual, expected):
                self.assertAlmostEqual(actual_value, expected_value, places=9)

    def test_metric_edited_in_distance_takes_effect(self):
        for name, metric in METRICS.items():
            with self.subTest(name):
                self.assert_edit_applies_metric("distance", "return " + metric, metric)

    def test_metric_edited_in_scan_takes_effect(self):
        body = f"b = query\nreturn [({MANHATTAN}, i) for i, a in enumerate(points)]"
        self.assert_edit_applies_metric("scan", body, MANHATTAN)

    def test_scan_that_filters_rows_takes_effect(self):
        body = "return [(distance(p, query), i) for i, p in enumerate(points) if p[0] % 2]"
        program = FIT_1D_PROGRAM + "print([n.row for n in model.neighbors([0])])"
        self.assertEqual(self.run_with_edit("scan", body, program), ["[1, 3, 5]"])

    def test_lookup_table_metric_takes_effect(self):
        body = "table = {i: i * 7 % 150 for i in range(150)}\nreturn abs(table[a[0]] - table[b[0]])"
        program = FIT_1D_PROGRAM + "print([n.row for n in model.neighbors([0])])"
        self.assertEqual(self.run_with_edit("distance", body, program), ["[0, 43, 86]"])

    def test_unimplemented_distance_raises_on_use_and_not_on_import(self):
        program = (
            "from knn import KNN\n"
            "try:\n"
            "    KNN().fit([[i] for i in range(150)], range(150)).predict([[0]])\n"
            "except NotImplementedError:\n"
            "    print('raised')"
        )
        actual = self.run_with_edit("distance", "raise NotImplementedError", program)
        self.assertEqual(actual, ["raised"])

    def test_cosine_distance_works_despite_rounding_below_zero(self):
        body = (
            "dot = lambda a, b: sum(x * y for x, y in zip(a, b))\n"
            "return 1 - dot(a, b) / (math.sqrt(dot(a, a)) * math.sqrt(dot(b, b)))"
        )
        program = (
            f"from knn import KNN\nX, y = {load_dataset('iris')}\n"
            "print(KNN(1).fit(X, y).score(X, y))\n"
            "model = KNN(5, weights='distance').fit(X, y)\n"
            "neighbors = [n for row in X for n in model.neighbors(row)]\n"
            "print(min(n.distance for n in neighbors) < 0, min(n.weight for n in neighbors) >= 0)\n"
            "print(round(sum(n.weight for n in neighbors), 9), model.score(X, y))"
        )
        actual = self.run_with_edit("distance", body, program)
        self.assertEqual(actual, ["1.0", "True True", "150.0 1.0"])

    def test_distance_runs_once_per_row_when_use_blocks_is_false(self):
        body = f"print(a[0])\nreturn math.sqrt({SQUARED_EUCLIDEAN})"
        program = FIT_1D_PROGRAM + "model.predict([[7]])"
        actual = self.run_with_edit("distance", body, program, use_blocks=False)
        self.assertEqual(actual, [str(float(i)) for i in range(150)])

    def test_pick_receives_every_row_when_use_blocks_is_false(self):
        body = "return sorted([pair for pair in measured if pair[0] <= 40])"
        program = (
            FIT_1D_PROGRAM + "print(len(model.neighbors([75])), model.neighbors([-40])[0].weight)"
        )
        self.assertEqual(self.run_with_edit("pick", body, program, use_blocks=False), ["81 1.0"])


@requires_micropython
class MicroPythonSourceEditTest(SourceEditTest):
    interpreter = MICROPYTHON_PATH
