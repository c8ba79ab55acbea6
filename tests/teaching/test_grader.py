"""The grader passes every correct solution, and names the function that has an incorrect one."""

import os
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from ..support.package_copy import NO_COLOR_ENVIRONMENT, copy_with_solutions, run_program
from ..support.readme import (
    CSV_EXAMPLE,
    GRADER_ARGUMENTS,
    MODULE_PATH_BY_FUNCTION,
    parse_expected_output,
)
from .solutions import (
    CORRECT_SOLUTIONS,
    INCORRECT_SOLUTIONS,
    INFINITE_LOOPS,
    MANHATTAN_SOLUTION,
    MUTATING_SOLUTIONS,
)

STEP_PATTERN = r"(# Step \d.*\n +).+"  # A step's comment in `predict`, then the line to blank.


def parse_failures(report):
    return re.findall(r"^AssertionError: (.*)$", report, re.M)


class GraderTest(unittest.TestCase):
    def run_grader(self, directory):
        """Run the README's grader command, and return its report."""
        process = subprocess.run(
            [sys.executable, *GRADER_ARGUMENTS],
            cwd=directory,
            env=NO_COLOR_ENVIRONMENT,
            capture_output=True,
            text=True,
            timeout=60,
        )
        report = process.stderr
        self.assertEqual(bool(process.returncode), bool(parse_failures(report)), report)
        self.assertLess(len(report.splitlines()), 40)
        return report

    def grade_directory(self, directory):
        return parse_failures(self.run_grader(directory))

    def grade_solutions(self, solutions):
        """Return the grader's failure messages for {function name: body}."""
        with copy_with_solutions(solutions) as directory:
            return self.grade_directory(directory)

    def assert_message_names_function(self, message, name):
        call_pattern = rf"{name}\(.*\)"
        if name == "KNN.predict":  # One of its cases calls the same model twice.
            call_pattern = r"KNN.*\)\.predict\(.*\)|model = KNN.*; \[model\.predict\(.*\)\]"
        self.assertRegex(message, rf"^({call_pattern}) (returned|raised) .+, expected .+: .+")

    def test_readme_table_lists_every_function_in_reading_order(self):
        self.assertEqual(list(MODULE_PATH_BY_FUNCTION), list(CORRECT_SOLUTIONS))

    def test_correct_solutions_pass_and_reproduce_csv_example(self):
        expected = parse_expected_output(CSV_EXAMPLE)
        for variant in (0, 1):
            solutions = {name: bodies[variant] for name, bodies in CORRECT_SOLUTIONS.items()}
            with self.subTest(variant=variant):
                with copy_with_solutions(solutions, "tests/data/penguins.csv") as directory:
                    self.assertEqual(self.grade_directory(directory), [])
                    self.assertEqual(run_program(directory, CSV_EXAMPLE), expected)

    def test_solution_may_print_and_mutate_list_that_is_not_reused(self):
        for name, (_, body) in CORRECT_SOLUTIONS.items():
            with self.subTest(name):
                self.assertEqual(self.grade_solutions({name: "print('debug')\n" + body}), [])

    def test_incorrect_solution_gets_one_message_that_names_its_function(self):
        cases = [(name, body) for name in CORRECT_SOLUTIONS for body in INCORRECT_SOLUTIONS[name]]
        # Interpreter startup dominates each case, so run them in parallel.
        with ThreadPoolExecutor(os.cpu_count()) as executor:
            futures = [executor.submit(self.grade_solutions, {name: body}) for name, body in cases]
            for (name, body), future in zip(cases, futures):
                with self.subTest(name, body=body):
                    [message] = future.result()
                    self.assert_message_names_function(message, name)

    def test_solution_must_not_mutate_list_that_is_reused(self):
        for name, parameter, body in MUTATING_SOLUTIONS:
            with self.subTest(name, body=body):
                [message] = self.grade_solutions({name: body})
                self.assertRegex(message, rf"^{name}\(.*\) mutated {parameter} to .+ reuses")
                fix = f"{parameter} = {parameter}.copy()"
                self.assertIn(f"begin with {fix}", message)
                self.assertEqual(self.grade_solutions({name: f"{fix}\n{body}"}), [])

    def test_infinite_loop_is_reported(self):
        for body in INFINITE_LOOPS:
            with self.subTest(body=body):
                [message] = self.grade_solutions({"share_votes": body})
                self.assert_message_names_function(message, "share_votes")
                self.assertIn("probable infinite loop", message)

    def test_importing_large_library_is_not_reported_as_infinite_loop(self):
        body = "import knn_large\n" + CORRECT_SOLUTIONS["mean"][0]
        with copy_with_solutions({"mean": body}) as directory:
            # The module's path has the package's path as a prefix, but it is outside the package.
            (directory / "knn_large.py").write_text("for step in range(300_000):\n    pass\n")
            self.assertEqual(self.grade_directory(directory), [])

    def test_predict_with_stubbed_steps_is_reported(self):
        with copy_with_solutions({}) as directory:
            path = directory / MODULE_PATH_BY_FUNCTION["KNN.predict"]
            source, step_count = re.subn(STEP_PATTERN, r"\1pass", path.read_text(encoding="utf-8"))
            path.write_text(source, encoding="utf-8")
            [message] = self.grade_directory(directory)
        self.assertEqual(step_count, 3)
        self.assert_message_names_function(message, "KNN.predict")
        self.assertIn("returned []", message)

    def test_predict_steps_accept_keyword_arguments(self):
        steps = [
            "pairs = measure(training=training, query=query, k=k)",
            "pairs = pick(measured=pairs, k=k)",
            "predictions.append(self._vote(training=training, found=pairs, k=k))",
        ]
        with copy_with_solutions({}) as directory:
            path = directory / MODULE_PATH_BY_FUNCTION["KNN.predict"]
            source = path.read_text(encoding="utf-8")
            source = re.sub(STEP_PATTERN, lambda match: match[1] + steps.pop(0), source)
            path.write_text(source, encoding="utf-8")
            self.assertEqual(self.grade_directory(directory), [])
        self.assertEqual(steps, [])

    def test_stub_functions_are_reported_in_reading_order(self):
        solutions = dict.fromkeys(CORRECT_SOLUTIONS, "pass")
        for name in CORRECT_SOLUTIONS:
            with self.subTest(name):
                first_message = self.grade_solutions(solutions)[0]
                self.assert_message_names_function(first_message, name)
                self.assertIn("returned None", first_message)
            del solutions[name]

    def test_edited_distance_does_not_skip_later_tests(self):
        solutions = {"distance": MANHATTAN_SOLUTION}
        with copy_with_solutions(solutions) as directory:
            self.assertIn("FAILED (failures=1)", self.run_grader(directory))
        solutions["tally"] = INCORRECT_SOLUTIONS["tally"][0]
        [_, message] = self.grade_solutions(solutions)
        self.assertEqual(
            message,
            "tally(['a', 'b', 'a'], [1, 2, 3]) returned {'a': 2, 'b': 1},"
            " expected {'a': 4, 'b': 2}: sum the votes instead of counting the rows",
        )

    def test_exception_is_reported_with_line_in_solution(self):
        # The second error is raised inside a helper, so the line to report is the one calling it.
        cases = [
            ("mean", "return 1 / 0", "ZeroDivisionError"),
            ("tally", "return tie_margin(labels)", "TypeError"),
        ]
        for name, body, error_name in cases:
            with self.subTest(name), copy_with_solutions({name: body}) as directory:
                [message] = self.grade_directory(directory)
                path = directory / MODULE_PATH_BY_FUNCTION[name]
                lines = path.read_text(encoding="utf-8").splitlines()
                line_number = lines.index("    " + body) + 1
                self.assertRegex(message, rf"{error_name}\(.*\) at line {line_number} of model.py")
