"""The conversions in the README's "Rows" entry give each feature one position and one unit."""

import itertools
import re
import unittest
from dataclasses import astuple, make_dataclass
from datetime import date, datetime, timedelta, timezone

from ..support.fakes import FakeColumnarDataFrame
from ..support.package_copy import MICROPYTHON_PATH, copy_package, requires_micropython, run_program
from ..support.readme import README

ROWS_ENTRY = " ".join(README.split("- **Rows**")[1].split("\n- ")[0].split())
NAMES = ["x", "y", "z"]
RECORD = {"x": 0, "y": 20, "z": 300, "id": 7}  # "id" is not a feature.
REORDERED_RECORDS = [dict(items) for items in itertools.permutations(RECORD.items())]

# On MicroPython, a dict from JSON and an equal literal can iterate in different orders.
JSON_PROGRAM = """
import json
from knn import KNN

names = ["x", "y", "z"]
rows = json.loads('[{"x": 1, "y": 20, "z": 300}, {"x": 20, "y": 1, "z": 300}]')
queries = [{"x": 1, "y": 20, "z": 300}, {"x": 20, "y": 1, "z": 300}]
model = KNN(1).fit([EXPRESSION for row in rows], ["a", "b"])
print(model.predict([EXPRESSION for row in queries]))
"""


def find_expression(pattern):
    """Return the code that the pattern's group matches in the entry."""
    return re.search(pattern, ROWS_ENTRY).group(1)


DICT_EXPRESSION = find_expression("`([^`]+)` for a dict")


class RowConversionsTest(unittest.TestCase):
    def test_dict_conversion_is_independent_of_key_order(self):
        for record in REORDERED_RECORDS:
            actual = eval(DICT_EXPRESSION, {"row": record, "names": NAMES})
            self.assertEqual(list(actual), [0, 20, 300])

    def test_dict_conversion_rejects_missing_key(self):
        with self.assertRaisesRegex(KeyError, "y"):
            eval(DICT_EXPRESSION, {"row": {"x": 0, "z": 300}, "names": NAMES})

    @requires_micropython
    def test_json_rows_match_literal_queries_on_micropython(self):
        source = JSON_PROGRAM.replace("EXPRESSION", DICT_EXPRESSION)
        with copy_package() as directory:
            self.assertEqual(run_program(directory, source, [MICROPYTHON_PATH]), ["['a', 'b']"])

    def test_dataframe_conversion_is_independent_of_column_order(self):
        expression = find_expression("`([^`]+)` for a DataFrame")
        for record in REORDERED_RECORDS:
            frame = FakeColumnarDataFrame({name: [value] for name, value in record.items()})
            self.assertEqual(eval(expression, {"frame": frame, "names": NAMES}), [[0, 20, 300]])

    def test_dataclass_conversion_is_independent_of_argument_order(self):
        row = make_dataclass("Reading", NAMES)(z=300, x=0, y=20)
        actual = eval(find_expression("dataclass as `([^`]+)`"), {"astuple": astuple, "row": row})
        self.assertEqual(actual, (0, 20, 300))

    def test_one_hot_conversion_encodes_only_its_category(self):
        expression = find_expression("category: `([^`]+)`")
        self.assertEqual([eval(expression, {"sex": sex})[0] for sex in ("male", "female")], [1, 0])

    def test_date_conversion_counts_whole_days(self):
        expression = "value" + find_expression(r"`([^`]+)` \(whole days\)")
        values = [date(2024, 2, 28), datetime(2024, 3, 1, 23, 59)]
        first, last = [eval(expression, {"value": value}) for value in values]
        self.assertEqual(last - first, 2)

    def test_date_column_and_query_conversions_give_same_seconds(self):
        column = [
            datetime(1970, 1, 1, tzinfo=timezone.utc),
            datetime(1970, 1, 2, 1, tzinfo=timezone(timedelta(hours=1))),
        ]
        column_expression = find_expression(r"`([^`]+frame\[name\][^`]+)`")
        query_expression = "value" + find_expression(r"`([^`]+)` \(seconds\)")
        expected = [0, 86400]
        self.assertEqual(eval(column_expression, {"frame": {"t": column}, "name": "t"}), expected)
        self.assertEqual([eval(query_expression, {"value": value}) for value in column], expected)
