"""Every example in the docstrings and the README gives the output that it shows."""

import doctest
import math
import random
import re
import shlex
import sys
import unittest

from knn import KNN, __version__, distance, model, neighbors

from ..support.package_copy import (
    MICROPYTHON_PATH,
    copy_package,
    requires_micropython,
    run_command,
    run_program,
)
from ..support.paths import REPOSITORY_ROOT
from ..support.readme import (
    CSV_EXAMPLE,
    EXAMPLES,
    MANHATTAN_EXAMPLE,
    MICROPYTHON_EXAMPLE,
    README,
    parse_expected_output,
)

# These examples run in order, as one script. The other two need their own setup.
SCRIPT_EXAMPLES = [
    (code, output)
    for code, output in EXAMPLES
    if code not in (MANHATTAN_EXAMPLE, MICROPYTHON_EXAMPLE)
]
CSV_PATH = "tests/data/penguins.csv"
CSV_BYTES = (REPOSITORY_ROOT / CSV_PATH).read_bytes()


def run_with_csv(csv_bytes, source):
    """Run the source with these bytes as penguins.csv, and return its output lines."""
    with copy_package(CSV_PATH) as directory:
        (directory / CSV_PATH).write_bytes(csv_bytes)
        return run_program(directory, source)


def normalize_row(row):
    """Divide by the Euclidean norm. A zero row stays zero, as in scikit-learn's TF-IDF."""
    norm = math.hypot(*row) or 1
    return [value / norm for value in row]


def compute_similarities(rows, query):
    """Return {row index: similarity}, nearest first, by the README's cosine formula."""
    formula = re.search(r"similarity\sof\s`([^`]+)`", README).group(1)
    fitted_model = KNN(len(rows)).fit(map(normalize_row, rows), range(len(rows)))
    return {
        neighbor.row: eval(formula, {"d": neighbor.distance})
        for neighbor in fitted_model.neighbors(normalize_row(query))
    }


class ExamplesTest(unittest.TestCase):
    def assert_examples_match_output(self, csv_bytes):
        expected = [line for example in SCRIPT_EXAMPLES for line in parse_expected_output(*example)]
        source = "".join(code for code, _ in SCRIPT_EXAMPLES)
        self.assertEqual(run_with_csv(csv_bytes, source), expected)

    def test_doctests_pass(self):
        for module in (distance, neighbors, model):
            result = doctest.testmod(module, verbose=False)
            self.assertEqual(result.failed, 0)
            self.assertGreater(result.attempted, 0)

    def test_changelog_has_current_version(self):
        self.assertIn(f"version **{__version__}**", README)

    def test_first_command_prints_prediction(self):
        arguments = shlex.split(re.search(r"^python3 (-c .*)$", README, re.M).group(1))
        self.assertEqual(run_command([sys.executable, *arguments], REPOSITORY_ROOT), ["['high']"])

    def test_readme_examples_print_expected_output(self):
        self.assertEqual(len(EXAMPLES), README.count("```python"))
        self.assertEqual(
            sum(bool(output) for _, output in SCRIPT_EXAMPLES), README.count("```text")
        )
        self.assert_examples_match_output(CSV_BYTES)

    def test_csv_example_accepts_byte_order_mark_crlf_and_blank_lines(self):
        self.assert_examples_match_output(b"\xef\xbb\xbf" + CSV_BYTES.replace(b"\n", b"\r\n\r\n"))

    def test_csv_example_drops_rows_with_missing_labels(self):
        source = CSV_EXAMPLE.replace('"species"', '"sex"') + "print(sorted(set(y)))"
        self.assertEqual(run_with_csv(CSV_BYTES, source)[-1], "['female', 'male']")

    def test_manhattan_exercise_changes_prediction(self):
        exercise = README.split("Manhattan")[1].split("```")[0]
        replacements = re.findall(r"`([^`]+)`\swith\s`([^`]+)`", exercise)
        code = "from knn import KNN\n" + MANHATTAN_EXAMPLE
        with copy_package() as directory:
            [unedited_output] = run_program(directory, code)
            self.assertIn(f"`{unedited_output}`", README)
            path = directory / "knn" / "distance.py"
            source = path.read_text(encoding="utf-8")
            for old, new in replacements:
                self.assertEqual(source.count(old), 1)
                source = source.replace(old, new)
            path.write_text(source, encoding="utf-8")
            self.assertEqual(run_program(directory, code), parse_expected_output(code))

    @requires_micropython
    def test_selection_of_k_is_independent_of_dict_order(self):
        selection = re.search(r"^model.k = (max.*)$", README, re.M).group(1)
        source = "scores = {k: int(k > 20) for k in range(99, 0, -7)}\nprint(" + selection + "\n)"
        with copy_package() as directory:
            self.assertEqual(run_program(directory, source, [MICROPYTHON_PATH]), ["22"])

    def test_coordinate_formulas_give_great_circle_distances(self):
        point_formula = re.search(r"`(\[cos\(lat\).*?)`", README).group(1)

        def convert_coordinates(lat, lon):
            namespace = dict(vars(math), lat=math.radians(lat), lon=math.radians(lon))
            return eval(point_formula, namespace)

        # The first location is the nearer one: across the antimeridian, and then near the pole.
        for query, *locations in ([(0, 179), (0, -179), (0, 170)], [(85, 0), (85, 20), (80, 0)]):
            X = [convert_coordinates(*location) for location in locations]
            y = ["near", "far"]
            self.assertEqual(KNN(1).fit(X, y).predict([convert_coordinates(*query)]), ["near"])
            self.assertEqual(KNN(1).fit(locations, y).predict([query]), ["far"])

        kilometer_formula = re.search(r"`([^`]+)`\skilometers", README).group(1)
        london = convert_coordinates(51.5074, -0.1278)
        new_york = convert_coordinates(40.7128, -74.006)
        [neighbor] = KNN(1).fit([london], ["London"]).neighbors(new_york)
        self.assertEqual(
            round(eval(kilometer_formula, dict(vars(math), d=neighbor.distance))), 5570
        )
        antipode_distance = math.nextafter(2, 3)  # Rounding error can exceed the diameter.
        self.assertEqual(
            round(eval(kilometer_formula, dict(vars(math), d=antipode_distance))), 20015
        )

    def test_cosine_formula_gives_cosine_similarities(self):
        query = [3, 4, 0]
        # A parallel, an orthogonal and an opposite row, then random rows of different norms.
        rows = [[30, 40, 0], [-8, 6, 1], [-0.3, -0.4, 0]]
        rng = random.Random(0)
        rows += [[rng.gauss(0, 10**exponent) for _ in query] for exponent in range(-5, 6)]
        similarities = compute_similarities(rows, query)
        for row_index, row in enumerate(rows):
            dot_product = sum(a * b for a, b in zip(row, query))
            expected = dot_product / (math.hypot(*row) * math.hypot(*query))
            self.assertAlmostEqual(similarities[row_index], expected, places=12)

    def test_zero_vectors_have_documented_false_similarity(self):
        expected = float(re.search(r"All-zero\srows\sscore\s([\d.]+)", README).group(1))
        # The cosines of the nonzero rows with the query are 5/13 and 3/5, on either side of 0.5.
        zero_row, weak_match, strong_match = [0, 0, 0], [5, 12, 0], [3, 0, 4]
        similarities = compute_similarities([zero_row, weak_match, strong_match], [2, 0, 0])
        self.assertAlmostEqual(similarities[0], expected, places=12)
        self.assertEqual(list(similarities), [2, 0, 1])

        zero_query_similarities = compute_similarities([weak_match, strong_match], zero_row)
        for row_index in (0, 1):
            self.assertAlmostEqual(zero_query_similarities[row_index], expected, places=12)
