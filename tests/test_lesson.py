"""Grade your solutions to the lesson. From the repository root, run:

    python3 -m unittest tests.test_lesson

Each case has a call that you can compute by hand, its expected result, and a hint. Fix the first
failure, and run the command again. In the output, "." is a test that passed, and "s" is one that
was skipped because an earlier test failed.

To inspect your function, put print(...) or breakpoint() in it, or run this module in your editor's
debugger. At the (Pdb) prompt, type `p b` to print the value of b, or of any other variable. Type
`n` to run the next line, `c` to continue, or `q` to quit. The grader interrupts an infinite loop,
except while you are debugging.

A function must not mutate a list that its caller reuses: `points` in `scan`, `labels` in `tally`,
and `distances` in `share_votes` and `weigh_by_distance`. The grader reports such a mutation. Others
are harmless: `pick` may pop from `measured`, and `weigh_by_distance` may overwrite `votes`.

Some cases use very large or very small numbers, such as 3e-12 (3 * 10 ** -12), because real data
may have any unit. For the cases on rounding error, you need three facts: ROUNDING is 1e-12,
tie_margin(d) is 1e-12 * d when d is below 1,000 and 1e-6 / d otherwise, and 0.1 + 0.2 is
0.30000000000000004 as a float.
"""

import math
import unittest
from unittest import mock

from .support.grader import (
    grade_call,
    is_close,
    is_permutation,
    is_proportional,
    is_sorted_permutation,
)

__unittest = True  # unittest omits this module's frames from a traceback.

LARGE_DISTANCE_HINT = "call tie_margin(d), which is less than 1e-12 * d when d is above 1,000"


class LessonTest(unittest.TestCase):
    def test_01_distance(self):
        hint = "square the difference in each feature, sum the squares, and take the square root"
        self.check_call("distance((0, 0), (3, 4))", 5, hint)
        self.check_call("distance((2, 5), (-3, 7))", math.sqrt(29), hint)
        self.check_call("distance((0.5, 2), (0.5, 2))", 0, hint)
        hint = "use every feature, however many there are"
        self.check_call("distance((0.25,), (1,))", 0.75, hint)
        self.check_call("distance((1, 1, 1, 1, 1), (2, 0, 2, 3, 4))", 4, hint)
        self.check_call("distance((1, 2, 3), (1, 2, 0))", 3, hint)
        hint = "use the values as they are, even if they are negative or tiny, and do not round"
        self.check_call("distance((5e-12, -3e-12), (2e-12, 1e-12))", 5e-12, hint)

    def test_02_scan(self):
        hint = "return a list with a tuple (distance, row index) for every row, counting from 0"
        expected = [(5, 0), (math.sqrt(2), 1), (10, 2)]
        self.check_call("scan([(5, 5), (1, 0), (8, 9)], (2, 1))", expected, hint, is_permutation)
        hint = "give every row its exact distance, even if that is huge, tiny or 0"
        expected = [(2e12, 0), (2e-12, 1), (0, 2)]
        self.check_call("scan([(2e12,), (2e-12,), (0.0,)], (0.0,))", expected, hint, is_permutation)
        hint = "duplicate rows each have their own row index"
        self.check_call("scan([(2,), (2,)], (0,))", [(2, 0), (2, 1)], hint, is_permutation)
        hint = "call `distance`, which is mocked in this case to return 7"
        with mock.patch("knn.neighbors.distance", return_value=7):
            self.check_call("scan([(3, 4)], (0, 0))", [(7, 0)], hint, is_permutation)

    def test_03_pick(self):
        hint = "return a list of the k nearest pairs, nearest first"
        measured = [(5, 0), (3, 1), (9, 2), (1, 3), (4, 4)]
        self.check_call(f"pick({measured}, k=1)", [(1, 3)], hint)
        self.check_call(f"pick({measured}, k=3)", [(1, 3), (3, 1), (4, 4)], hint)
        hint = "return the k nearest pairs, nearest first, even if their distances are huge or 0"
        expected = [(0, 1), (2e12, 2), (3e12, 0)]
        self.check_call("pick([(3e12, 0), (0.0, 1), (2e12, 2)], k=3)", expected, hint)

    def test_04_pick_with_ties(self):
        hint = "keep every row that is tied with the k-th, nearest first"
        expected = [(1, 2), (3, 1), (3, 3), (3, 4)]
        call = "pick([(5, 0), (3, 1), (1, 2), (3, 3), (3, 4)], k=2)"
        self.check_call(call, expected, hint, is_sorted_permutation)
        expected = [(1, 0), (1, 1), (1, 3), (1, 4)]
        call = "pick([(1, 0), (1, 1), (5, 2), (1, 3), (1, 4)], k=1)"
        self.check_call(call, expected, hint, is_sorted_permutation)
        hint = "a row is tied if it is at most tie_margin(d) farther, and tie_margin(0) is 0"
        call = "pick([(0.0, 0), (1.0, 1), (0.0, 2)], k=1)"
        self.check_call(call, [(0, 0), (0, 2)], hint, is_sorted_permutation)
        hint = "rows at the same distance each count as one of the k"
        self.check_call(
            "pick([(1, 0), (1, 1), (2, 2)], k=2)", [(1, 0), (1, 1)], hint, is_sorted_permutation
        )
        hint = "a row is tied if it is at most tie_margin(d) farther than the k-th distance d"
        expected = [(0, 2), (0.3, 1), (0.1 + 0.2, 0)]
        self.check_call(
            "pick([(0.1 + 0.2, 0), (0.3, 1), (0, 2)], k=2)", expected, hint, is_sorted_permutation
        )
        self.check_call("pick([(1, 0), (1 + 1e-10, 1)], k=1)", [(1, 0)], hint)
        expected = [(500, 0), (500 + 4e-10, 1)]
        self.check_call("pick([(500, 0), (500 + 4e-10, 1), (500 + 8e-10, 2)], k=1)", expected, hint)
        hint = "do not round the distances: tiny ones tie only within tie_margin(d), as others do"
        expected = [(1e-12, 3), (2e-12, 1), (3e-12, 0), (3e-12, 4)]
        call = "pick([(3e-12, 0), (2e-12, 1), (4e-12, 2), (1e-12, 3), (3e-12, 4)], k=3)"
        self.check_call(call, expected, hint, is_sorted_permutation)
        self.check_call("pick([(1e6, 0), (1e6 + 5e-7, 1)], k=1)", [(1e6, 0)], LARGE_DISTANCE_HINT)

    def test_05_tally(self):
        hint = "return a dict of each label's total vote"
        self.check_call("tally(['a', 'b', 'a'], [1, 1, 1])", {"a": 2, "b": 1}, hint)
        self.check_call("tally([7, 'x', 7], [1, 1, 1])", {7: 2, "x": 1}, hint)
        self.check_call("tally([0, 1, 0], [1, 1, 1])", {0: 2, 1: 1}, hint)
        hint = "sum the votes instead of counting the rows"
        self.check_call("tally(['a', 'b', 'a'], [1, 2, 3])", {"a": 4, "b": 2}, hint)
        hint = "every label gets its exact total, even if that is a fraction, tiny or 0"
        expected = {"a": 1e-12, "b": 5 / 6, "c": 0}
        self.check_call("tally(['a', 'b', 'b', 'c'], [1e-12, 1 / 2, 1 / 3, 0.0])", expected, hint)
        hint = "equal labels share one total, so compare labels with ==, not with `is`"
        self.check_call("tally('cat dog cat'.split(), [1, 1, 1])", {"cat": 2, "dog": 1}, hint)

    def test_06_majority(self):
        hint = "if one label has the largest total, return that label"
        self.check_call("majority(['a', 'b', 'b'], [1, 1, 1], [1, 2, 3])", "b", hint)
        self.check_call("majority(['a', 'a', 'b'], [1, 1, 1], [1, 2, 3])", "a", hint)
        self.check_call("majority(['b', 'a', 'a'], [1, 1, 1], [1, 2, 3])", "a", hint)
        self.check_call("majority([0], [1], [5])", 0, hint)
        self.check_call("majority([1, 0, 0, 2], [1, 1, 1, 1], [1, 2, 3, 4])", 0, hint)
        self.check_call("majority(['a', 'b', 'b'], [1, 1, 1], [0.0, 2.0, 3.0])", "b", hint)
        hint = "the largest total of votes wins, not the most rows or the largest single vote"
        self.check_call("majority(['a', 'b', 'b'], [1, 0.25, 0.25], [1, 2, 2])", "a", hint)
        self.check_call("majority(['a', 'b', 'b'], [1, 0.75, 0.75], [1, 2, 2])", "b", hint)
        hint = "a tiny total can win: do not round, and use the tolerance ROUNDING * max_total"
        call = "majority(['a', 'b', 'c', 'd'], [1e-12, 3e-12, 4e-12, 2e-12], [1, 2, 3, 4])"
        self.check_call(call, "c", hint)

    def test_07_mean(self):
        hint = "return the mean of the labels"
        self.check_call("mean([1, 2, 2, 10], [1, 1, 1, 1])", 3.75, hint)
        self.check_call("mean([-4, 1, 1], [1, 1, 1])", -2 / 3, hint)
        self.check_call("mean([0, 6], [1, 1])", 3, hint)
        self.check_call("mean([0, 0], [1, 1])", 0, hint)
        hint = "multiply each label by its vote, sum the products, and divide by the sum of votes"
        self.check_call("mean([40, 10], [1, 2])", 20, hint)
        self.check_call("mean([10, 40], [0.5, 0.25])", 20, hint)
        self.check_call("mean([10, 10, 40, 99], [2, 1, 1, 0])", 17.5, hint)
        hint = "a label or a vote may be any fraction, however tiny, so do not round"
        self.check_call("mean([1e-12, 5e-12], [1, 1 / 3])", 2e-12, hint)

    def test_08_break_tie(self):
        hint = "return the leader that has the nearest row"
        self.check_call("break_tie({'a', 'b'}, ['a', 'b'], [1, 2])", "a", hint)
        self.check_call("break_tie({'a', 'b'}, ['b', 'a', 'a', 'b'], [1, 2, 3, 9])", "b", hint)
        hint = "only the rows of the leaders count"
        self.check_call("break_tie({'b', 'c'}, ['a', 'a', 'c', 'b'], [1, 2, 3, 4])", "c", hint)
        self.check_call("break_tie({'b', 'c'}, ['a', 'c', 'b'], [1, 1, 3])", "c", hint)
        hint = "return the leader that has the nearest row, even if that row is at distance 0"
        self.check_call("break_tie({'a', 'b'}, ['b', 'a'], [0.0, 1.0])", "b", hint)
        self.check_call("break_tie({'a', 'b'}, ['b', 'a', 'a', 'b'], [0, 1, 2, 3])", "b", hint)
        hint = "return the leader that has the nearest row, however large the distances are"
        self.check_call("break_tie({'a', 'b'}, ['b', 'a'], [2000, 3000])", "b", hint)

    def test_09_break_tie_with_equidistant_rows(self):
        hint = "if leaders tie for the smallest distance, return the one whose repr sorts first"
        self.check_call("break_tie({'a', 'b'}, ['b', 'a'], [0.0, 0.0])", "a", hint)
        self.check_call(
            "break_tie({'a', 'b', 'c', 'd'}, ['d', 'b', 'a', 'c'], [1, 1, 1, 1])", "a", hint
        )
        self.check_call(
            "break_tie({'a', 'b', 'c', 'd'}, ['c', 'b', 'd', 'a'], [1, 1, 1, 2])", "b", hint
        )
        self.check_call("break_tie({0, 1}, [0, 1], [1, 1])", 0, hint)
        hint = "among equidistant rows, at any distance, only those of the leaders count"
        self.check_call("break_tie({'b', 'c'}, ['c', 'a', 'c', 'b'], [1e12] * 4)", "b", hint)
        hint = "compare the reprs as strings: repr(10) < repr(2), and repr('x') < repr(1)"
        self.check_call("break_tie({2, 10}, [2, 10], [1, 1])", 10, hint)
        self.check_call("break_tie({1, 'x'}, [1, 'x'], [1, 1])", "x", hint)
        hint = "if the leaders' nearest row is at d, a row at most tie_margin(d) farther is tied"
        self.check_call("break_tie({'a', 'b'}, ['c', 'b', 'a'], [0, 0.3, 0.1 + 0.2])", "a", hint)
        self.check_call("break_tie({'a', 'b'}, ['b', 'a'], [1, 1 + 1e-10])", "b", hint)
        self.check_call("break_tie({'a', 'b'}, ['b', 'a'], [500, 500 + 1e-10])", "a", hint)
        hint = "do not round the distances: tiny ones tie only within tie_margin(d), as others do"
        self.check_call(
            "break_tie({'a', 'b', 'c'}, ['c', 'b', 'a'], [1e-12, 1e-12, 2e-12])", "b", hint
        )
        call = "break_tie({'a', 'b'}, ['b', 'a'], [1e6, 1e6 + 5e-7])"
        self.check_call(call, "b", LARGE_DISTANCE_HINT)

    def test_10_majority_with_ties(self):  # After the tests of break_tie, which it calls.
        hint = "if several labels lead, return break_tie(leaders, labels, distances)"
        self.check_call("majority(['b', 'a'], [1, 1], [1, 2])", "b", hint)
        self.check_call("majority(['b', 'a'], [1, 1], [1, 1])", "a", hint)
        self.check_call("majority(['c', 'b', 'a'], [1, 1, 1], [1, 1, 1])", "a", hint)
        self.check_call("majority([3, 2, 1], [1, 1, 1], [1, 2, 3])", 3, hint)
        self.check_call("majority([0, 1], [1, 1], [0.0, 2.0])", 0, hint)
        call = "majority(['a', 'c', 'b', 'b', 'c'], [1, 1, 1, 1, 1], [1, 2, 3, 4, 5])"
        self.check_call(call, "c", hint)
        call = "majority(['c', 'c', 'b', 'a', 'a', 'b'], [1] * 6, [1, 1, 2, 3, 4, 5])"
        self.check_call(call, "c", hint)
        hint = "a label is a leader if its total is at most ROUNDING * max_total below max_total"
        self.check_call("majority(['b', 'a', 'a'], [0.3, 0.2, 0.1], [1, 2, 3])", "b", hint)
        self.check_call("majority(['b', 'a'], [1, 1 + 1e-10], [1, 2])", "a", hint)
        self.check_call("majority(['b', 'a'], [500, 500 + 1e-10], [1, 2])", "b", hint)

    def test_11_share_votes(self):
        hint = "the rows share k votes, so for exactly k rows, return a list with one vote for each"
        self.check_call("share_votes([1, 2, 5], k=3)", [1, 1, 1], hint, is_proportional)
        self.check_call("share_votes([1, 2, 2], k=3)", [1, 1, 1], hint, is_proportional)
        self.check_call("share_votes([0], k=1)", [1], hint, is_proportional)

    def test_12_share_votes_with_ties(self):
        hint = "of the k votes, each nearer row has one, and rows tied with the k-th share the rest"
        expected = [1, 0.5, 0.5, 0.5, 0.5]
        self.check_call("share_votes([1, 2, 2, 2, 2], k=3)", expected, hint, is_proportional)
        expected = [1, 1, 0.75, 0.75, 0.75, 0.75]
        self.check_call("share_votes([1, 1, 2, 2, 2, 2], k=5)", expected, hint, is_proportional)
        self.check_call("share_votes([1, 2, 2, 2], k=2)", [3, 1, 1, 1], hint, is_proportional)
        self.check_call("share_votes([0.0, 0.0, 0.0], k=2)", [1, 1, 1], hint, is_proportional)
        hint = "each nearer row has one vote and tied rows share the rest, at any magnitude"
        self.check_call("share_votes([0.0, 2e12, 2e12], k=2)", [1, 0.5, 0.5], hint, is_proportional)
        self.check_call(
            "share_votes([1e-12, 2e-12, 2e-12], k=2)", [1, 0.5, 0.5], hint, is_proportional
        )
        hint = "a row is tied if it is within tie_margin(d) of the k-th distance d, on either side"
        self.check_call(
            "share_votes([0.1, 0.3, 0.1 + 0.2], k=2)", [1, 0.5, 0.5], hint, is_proportional
        )
        call = "share_votes([0.1, 0.3, 0.1 + 0.2, 0.1 + 0.2], k=3)"
        self.check_call(call, [3, 2, 2, 2], hint, is_proportional)
        expected = [2 / 3, 2 / 3, 2 / 3]
        self.check_call(
            "share_votes([0.3, 0.1 + 0.2, 0.1 + 0.2], k=2)", expected, hint, is_proportional
        )
        self.check_call("share_votes([1 - 1e-10, 1, 1], k=2)", [1, 0.5, 0.5], hint, is_proportional)
        hint = "rows within tie_margin(d) of d tie, where d is distances[k - 1], not distances[-1]"
        self.check_call(
            "share_votes([500 - 4e-10, 500, 500 + 4e-10], k=2)", expected, hint, is_proportional
        )
        call = "share_votes([1e6 - 5e-7, 1e6, 1e6], k=2)"
        self.check_call(call, [1, 0.5, 0.5], LARGE_DISTANCE_HINT, is_proportional)

    def test_13_weigh_by_distance(self):
        hint = "return a list of the votes, each divided by its row's distance"
        self.check_call(
            "weigh_by_distance([1, 1, 1], [1, 2, 4])", [1, 0.5, 0.25], hint, is_proportional
        )
        self.check_call(
            "weigh_by_distance([2, 1, 1], [0.5, 2, 2])", [4, 0.5, 0.5], hint, is_proportional
        )
        hint = "divide each vote by its row's exact distance, however tiny or huge; do not round"
        self.check_call(
            "weigh_by_distance([1, 1], [1e-12, 2e-12])", [1, 0.5], hint, is_proportional
        )
        self.check_call(
            "weigh_by_distance([1, 1], [1e12, 3e12])", [1, 1 / 3], hint, is_proportional
        )

    def test_14_weigh_by_distance_with_zero_distance(self):
        hint = "the rows whose distance == 0 keep their votes, and every other row gets a vote of 0"
        self.check_call("weigh_by_distance([1, 1], [0.0, 5.0])", [1, 0], hint, is_proportional)
        self.check_call(
            "weigh_by_distance([1, 1, 1], [0, 0, 1e-12])", [1, 1, 0], hint, is_proportional
        )
        self.check_call("weigh_by_distance([2, 1], [0, 0])", [2, 1], hint, is_proportional)
        self.check_call("weigh_by_distance([1], [0.0])", [1], hint, is_proportional)
        hint = "keep no state: a distance of 0 in an earlier call must not affect this one"
        self.check_call("weigh_by_distance([1, 1], [1, 2])", [1, 0.5], hint, is_proportional)

    def test_15_predict(self):
        hint = "for each row of X in turn, measure, pick and vote; return a list of the predictions"
        model = "KNN(k=1).fit([[0], [9]], ['a', 'b'])"
        self.check_call(model + ".predict([[8]])", ["b"], hint)
        self.check_call(model + ".predict([[8], [1], [1]])", ["b", "a", "a"], hint)
        self.check_call(model + ".predict([])", [], hint)
        call = "KNN(k=1).fit([[0, 9], [9, 0]], [0, 1]).predict([[0, 9], [9, 0]])"
        self.check_call(call, [0, 1], hint)
        hint = "each call starts a new list, and stores no state on self"
        call = f"model = {model}; [model.predict([[8]]), model.predict([[1]])]"
        self.check_call(call, [["b"], ["a"]], hint)
        hint = "measure, pick the k nearest rows, and let self._vote turn them into a prediction"
        model = "KNN(k=3).fit([[9], [1], [2], [3], [8]], ['a', 'a', 'b', 'b', 'a'])"
        self.check_call(model + ".predict([[0]])", ["b"], hint)
        model = "KNN(k=2, task='regression').fit([[9], [1], [2]], [90, 10, 20])"
        self.check_call(model + ".predict([[0], [8]])", [15, 55], hint)
        model = "KNN(k=2, task='regression', weights='distance').fit([[1], [2]], [10, 40])"
        self.check_call(model + ".predict([[0]])", [20], hint)
        hint = "get the queries from prepare_queries(X, training), which validates and scales them"
        model = "KNN(k=1, scale=True).fit([[100], [200]], ['a', 'b'])"
        self.check_call(model + ".predict([[110]])", ["a"], hint)
        hint = "get the pairs from `measure`, which is mocked in this case so that row 1 is nearest"
        with mock.patch("knn.model.measure", return_value=[(5, 0), (0, 1)]):
            self.check_call(model + ".predict([[110]])", ["b"], hint)
        hint = "pass the model's k to `measure`, since it may prune all but the k nearest rows"
        model = "KNN(k=9, task='regression').fit([[0]] * 9, [5] * 9)"
        pairs = [(0, row_index) for row_index in range(9)]
        with mock.patch("knn.model.measure", lambda training, query, k: pairs[:k]):
            self.check_call(model + ".predict([[0]])", [5], hint)

    def test_16_predict_with_ties(self):
        hint = "pass self._vote every pair that pick returned, and the model's k"
        model = "KNN(k=2, task='regression').fit([[2], [1], [-2]], [20, 10, 40])"
        self.check_call(model + ".predict([[0]])", [20], hint)

    # The cases end here. The methods below run them.

    @classmethod
    def setUpClass(cls):
        cls.skip_remaining = False

    def setUp(self):
        if self.skip_remaining:
            self.skipTest("fix the earlier failure first")
        # `scan` uses math.dist here, so that an edit to `distance` fails only the first test.
        distance_patch = mock.patch("knn.neighbors.distance", lambda a, b: math.dist(a, b))
        distance_patch.start()
        self.addCleanup(distance_patch.stop)

    def check_call(self, call, expected, hint, comparator=is_close):
        message = grade_call(call, expected, hint, comparator)
        if message:
            # Later functions call earlier ones, so their failures would be misleading. The
            # exception is `distance`, which setUp replaces.
            type(self).skip_remaining = not call.startswith("distance(")
            self.fail(message)
