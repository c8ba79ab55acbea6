"""The benchmark reports an unusable file in one line, with a format hint only where it applies."""

import io
import tempfile
import unittest
from contextlib import redirect_stdout
from pathlib import Path

from ..benchmark import run_benchmarks


class BenchmarkErrorTest(unittest.TestCase):
    def assert_exit_message(self, csv_text, pattern):
        with tempfile.TemporaryDirectory() as directory, redirect_stdout(io.StringIO()):
            path = Path(directory) / "input.csv"
            path.write_text(csv_text)
            with self.assertRaises(SystemExit) as context:
                run_benchmarks([str(path)])
        self.assertRegex(str(context.exception), rf"\A.*input\.csv: {pattern}\Z")

    def test_non_numeric_cell_has_format_hint(self):
        self.assert_exit_message("length,species\n1,a\n", r".*'length'.*no header\)")

    def test_empty_or_single_column_file_has_format_hint(self):
        for csv_text in ("", "1;2;a\n" * 40):
            self.assert_exit_message(csv_text, r"expected .* 2 columns .*no header\)")

    def test_too_few_rows_has_no_format_hint(self):
        self.assert_exit_message("1,a\n" * 4, "k is 5: expected at most 3, .* that can vote")
