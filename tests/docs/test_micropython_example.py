"""The README's MicroPython example keeps every row for which `learn` returned."""

import contextlib
import io
import itertools
import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

from ..support.package_copy import MICROPYTHON_PATH, copy_package, requires_micropython, run_program
from ..support.readme import MICROPYTHON_EXAMPLE, parse_expected_output

DEMO_ROWS = [[[0, 0, 1000, 0, 0, 0], "flat"], [[1000, 0, 0, 0, 0, 0], "upright"]]
STORED_ROWS = [[[5000] * 6, "old"], [[9000] * 6, "älter"]]
SINGLE_LIST_BYTES = json.dumps(STORED_ROWS, ensure_ascii=False).encode()  # Version 2.0.0's format.


class PowerLoss(BaseException):
    pass


class FakeDisk:
    """Wrap real files, and raise PowerLoss after `operation_limit` operations.

    Writing one character is one operation.
    """

    def __init__(self, operation_limit):
        self.remaining_operations = operation_limit

    def count_operation(self):
        if self.remaining_operations == 0:
            raise PowerLoss
        self.remaining_operations -= 1

    @contextlib.contextmanager
    def open(self, name, mode="r"):
        self.count_operation()
        with open(name, mode) as file:
            self.count_operation()
            self.file = file
            yield file if "r" in mode else self
            self.count_operation()

    def write(self, text):
        for character in text:
            self.count_operation()
            self.file.write(character)


@contextlib.contextmanager
def enter_temporary_directory(stored_bytes=None):
    """Change to a new directory, with these bytes as rows.json if given. Yield captured stdout."""
    original_directory = os.getcwd()
    stdout = io.StringIO()
    with tempfile.TemporaryDirectory() as directory, contextlib.redirect_stdout(stdout):
        os.chdir(directory)
        try:
            if stored_bytes:
                Path("rows.json").write_bytes(stored_bytes)
            yield stdout
        finally:
            os.chdir(original_directory)


def execute_example(disk=None):
    """Run the example in this process, and return its global namespace."""
    namespace = {"open": disk.open} if disk else {}
    exec(MICROPYTHON_EXAMPLE, namespace)
    return namespace


class PowerLossTest(unittest.TestCase):
    def test_power_loss_at_any_file_operation_loses_no_learned_row(self):
        for stored_bytes, initial_rows in ((None, []), (SINGLE_LIST_BYTES, STORED_ROWS)):
            for operation_limit in itertools.count():
                subtest = self.subTest(stored_bytes=stored_bytes, operation_limit=operation_limit)
                with enter_temporary_directory(stored_bytes), subtest:
                    expected_rows, is_complete = list(initial_rows), False
                    with contextlib.suppress(PowerLoss):
                        namespace = execute_example(FakeDisk(operation_limit))
                        expected_rows = list(namespace["rows"])
                        for labeled_row in ([[-5000] * 6, "new"], [[-7000] * 6, 123]):
                            namespace["learn"](*labeled_row)
                            expected_rows.append(labeled_row)
                        is_complete = True
                    execute_example()["learn"]([-9000] * 6, "later")
                    namespace = execute_example()
                    self.assertEqual(namespace["rows"][: len(expected_rows)], expected_rows)
                    for reading, label in expected_rows + [[[-9000] * 6, "later"]]:
                        self.assertEqual(namespace["answer"](reading), label)
                if is_complete or operation_limit > 500:
                    break
            self.assertTrue(is_complete)
            self.assertGreater(operation_limit, 80)

    def test_corrupt_file_is_reported_and_preserved(self):
        for corrupt_bytes in (SINGLE_LIST_BYTES[:-9], b"\xff\xfe\xfd"):
            with enter_temporary_directory(corrupt_bytes) as stdout:
                execute_example()["learn"]([-9000] * 6, "later")
                self.assertIn("corrupt", stdout.getvalue())
                self.assertTrue(Path("rows.json").read_bytes().startswith(corrupt_bytes))


class PersistenceTest(unittest.TestCase):
    interpreter_command = [sys.executable]

    def run_example(self, directory, extra_source=""):
        """Run the example followed by `extra_source`, and return the output lines of the latter."""
        source = MICROPYTHON_EXAMPLE + extra_source
        first_line, *extra_lines = run_program(directory, source, self.interpreter_command)
        self.assertEqual([first_line], parse_expected_output(MICROPYTHON_EXAMPLE))
        return extra_lines

    def test_120_rows_persist_across_restart(self):
        learn_source = (
            "import random\n"
            "random.seed(0)\n"
            "while len(rows) < 120:\n"
            "    learn([2000 + random.getrandbits(11) for _ in range(6)], 'shaken')\n"
        )
        print_source = "print(len(rows), answer(rows[-1][0]))"
        with copy_package() as directory:
            for source in (learn_source + print_source, print_source):
                self.assertEqual(self.run_example(directory, source), ["120 shaken"])

    def test_invalid_row_is_not_stored(self):
        for arguments in ("[1, 2], 'flat'", "[0] * 6, ''", "[0] * 6, (1, 2)"):
            with copy_package() as directory:
                with self.assertRaisesRegex(AssertionError, "ValueError|TypeError"):
                    self.run_example(directory, f"learn({arguments})")
                source = f"print(rows == {DEMO_ROWS})"
                self.assertEqual(self.run_example(directory, source), ["True"])

    def test_single_list_file_loads_completely_after_append(self):
        with copy_package() as directory:
            (directory / "rows.json").write_bytes(SINGLE_LIST_BYTES)
            source = MICROPYTHON_EXAMPLE + f"learn(*{DEMO_ROWS[0]})"
            run_program(directory, source, self.interpreter_command)
            source = f"print(rows == {STORED_ROWS + DEMO_ROWS[:1]})"
            self.assertEqual(self.run_example(directory, source), ["True"])

    def test_both_file_formats_load_with_any_labels(self):
        for labels in (range(101, 116), [20, 45, 70], [0.5, 1, 1.5], ["on", "On"]):
            rows = DEMO_ROWS + [[[5000 * i] * 6, label] for i, label in enumerate(labels, 1)]
            for text in (json.dumps(rows), "".join("\n" + json.dumps([row]) for row in rows)):
                with self.subTest(text=text), copy_package() as directory:
                    (directory / "rows.json").write_text(text)
                    source = f"print(all(answer(reading) == label for reading, label in {rows}))"
                    self.assertEqual(self.run_example(directory, source), ["True"])

    def test_truncated_line_loads_completely_or_not_at_all(self):
        # Before 1.26, MicroPython's json parses "[[1], 12" as a list, so truncation could turn the
        # label 123 into 12. Later versions raise an error, as CPython does.
        source = """
import builtins
print = lambda *args: len(args) == 1 and builtins.print(*args)  # Hide the example's warning.
for labeled_row in ([[7] * 6, 123], [[7] * 6, "älter"]):
    os.remove("rows.json")
    learn(*labeled_row)
    with open("rows.json", "rb") as file:
        content = file.read()
    for length in range(len(content)):
        with open("rows.json", "wb") as file:
            file.write(content[:length])
        rows.clear()
        load_rows()
        print(rows in ([], [labeled_row]))
"""
        with copy_package() as directory:
            self.assertEqual(set(self.run_example(directory, source)), {"True"})


@requires_micropython
class MicroPythonPersistenceTest(PersistenceTest):
    # The 64-bit port fits fewer rows in this heap than a 32-bit microcontroller does.
    interpreter_command = [MICROPYTHON_PATH, "-X", "heapsize=192K"]
