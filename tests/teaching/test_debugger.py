"""In a terminal, a student can use print, input and pdb under the grader, as in any program."""

import ast
import os
import re
import select
import subprocess
import sys
import unittest
from contextlib import contextmanager

from ..support.package_copy import NO_COLOR_ENVIRONMENT, copy_with_solutions
from ..support.paths import REPOSITORY_ROOT
from ..support.readme import GRADER_ARGUMENTS
from .solutions import CORRECT_SOLUTIONS

PROMPT = "(Pdb) "
READ_TIMEOUT_SECONDS = 20
TALLY_SOLUTION = CORRECT_SOLUTIONS["tally"][0]
# The tests send the pdb commands exactly as the grader's docstring gives them.
GRADER_SOURCE = (REPOSITORY_ROOT / "tests" / "test_lesson.py").read_text(encoding="utf-8")
PRINT_COMMAND, NEXT_COMMAND, CONTINUE_COMMAND, QUIT_COMMAND = re.findall(
    r"`(.+?)` to ", ast.get_docstring(ast.parse(GRADER_SOURCE))
)


class PseudoTerminal:
    """Read a process's output and send it input."""

    def __init__(self, descriptor):
        self.descriptor = descriptor

    def read_until(self, *suffixes):
        output = ""
        while not output.endswith(suffixes):
            if not select.select([self.descriptor], [], [], READ_TIMEOUT_SECONDS)[0]:
                raise AssertionError(f"timed out waiting for {suffixes}: the output is {output!r}")
            output += os.read(self.descriptor, 4096).decode().replace("\r", "")
        return output

    def send_line(self, line, *suffixes):
        """Send a line, and return the output up to the next prompt or one of the suffixes."""
        os.write(self.descriptor, line.encode() + b"\n")
        return self.read_until(PROMPT, *suffixes)


@contextmanager
def start_grader(solutions, *interpreter_options):
    """Start the grader on {function name: body}, and yield its terminal."""
    parent_descriptor, child_descriptor = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], child_descriptor)
    environment = {**NO_COLOR_ENVIRONMENT, "TERM": "dumb", "PYTHON_BASIC_REPL": "1"}
    environment.pop("PYTHONBREAKPOINT", None)
    command = [sys.executable, *interpreter_options, *GRADER_ARGUMENTS]
    with copy_with_solutions(solutions) as directory:
        with subprocess.Popen(command, cwd=directory, env=environment, **streams) as process:
            try:
                yield PseudoTerminal(parent_descriptor)
            finally:
                process.kill()
                os.close(parent_descriptor)
                os.close(child_descriptor)


@unittest.skipUnless(hasattr(os, "openpty"), "this system has no pseudo-terminals")
class DebuggerTest(unittest.TestCase):
    def test_breakpoint_prompts_prints_variable_and_continues(self):
        with start_grader({"distance": "breakpoint()\nreturn math.dist(a, b)"}) as terminal:
            self.assertIn("distance()", terminal.read_until(PROMPT))
            output = terminal.send_line(PRINT_COMMAND)
            self.assertIn("(3, 4)", output)
            while output.endswith(PROMPT):
                output = terminal.send_line(CONTINUE_COMMAND, "\nOK\n")
            self.assertIn("Ran 16 tests", output)

    def test_next_command_runs_one_line(self):
        body = "breakpoint()\n" + "".join(f"step = {i}\n" for i in range(5)) + TALLY_SOLUTION
        with start_grader({"tally": body}) as terminal:
            terminal.read_until(PROMPT)
            lines = [
                terminal.send_line(NEXT_COMMAND).split("\n-> ")[1].splitlines()[0] for _ in range(3)
            ]
        first_step = int(lines[0][-1])  # From Python 3.13, pdb stops one line earlier.
        self.assertEqual(lines, [f"step = {first_step + i}" for i in range(3)])

    def test_debugger_stays_attached_across_graded_calls(self):
        body = "if a == (0, 0):\n    breakpoint()\nreturn math.dist(a, b)"
        with start_grader({"distance": body}) as terminal:
            terminal.read_until(PROMPT)
            terminal.send_line("import knn.model")
            terminal.send_line("break knn.model.tally")
            self.assertIn("tally()", terminal.send_line(CONTINUE_COMMAND, "\nOK\n"))

    def test_breakpoint_set_before_grader_starts_is_hit(self):
        with start_grader({"tally": TALLY_SOLUTION}, "-m", "pdb") as terminal:
            terminal.read_until(PROMPT)
            terminal.send_line("import knn.model")
            terminal.send_line("break knn.model.tally")
            self.assertIn("tally()", terminal.send_line(CONTINUE_COMMAND))
            self.assertIn("['a', 'b', 'a']", terminal.send_line("p labels"))

    def test_quitting_debugger_stops_grader_without_reporting_wrong_result(self):
        with start_grader({"tally": "breakpoint()\n" + TALLY_SOLUTION}) as terminal:
            terminal.read_until(PROMPT)
            summary = "skipped=11)\n"
            output = terminal.send_line(QUIT_COMMAND, summary, "[y/n] ")
            if output.endswith("[y/n] "):  # From Python 3.14, pdb asks for confirmation.
                output = terminal.send_line("y", summary)
        self.assertIn("[1, 1, 1]) was stopped before it returned", output)

    def test_print_and_input_are_not_captured(self):
        body = "print('got', labels)\nreturn float(input('mean? '))"
        with start_grader({"mean": body}) as terminal:
            self.assertIn("got [1, 2, 2, 10]\n", terminal.read_until("mean? "))
            self.assertIn("got [-4, 1, 1]\n", terminal.send_line("3.75", "mean? "))
