"""Copy the package to a temporary directory, edit it as a student would, and run programs on it."""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from contextlib import contextmanager
from pathlib import Path
from unittest import skipUnless

from .paths import REPOSITORY_ROOT
from .readme import MODULE_PATH_BY_FUNCTION

MICROPYTHON_PATH = shutil.which("micropython")
requires_micropython = skipUnless(MICROPYTHON_PATH, "micropython is not on the PATH")

# ANSI color codes would corrupt the output that the tests parse. PYTHON_COLORS overrides
# FORCE_COLOR, and NO_COLOR does the same for a Python started with -E.
NO_COLOR_ENVIRONMENT = {**os.environ, "PYTHON_COLORS": "0", "NO_COLOR": "1"}

GRADER_PATHS = [
    "tests/__init__.py",
    "tests/test_lesson.py",
    "tests/support/__init__.py",
    "tests/support/grader.py",
]


@contextmanager
def copy_package(*extra_paths):
    """Yield a temporary directory that holds knn/ and the given repository files."""
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        ignore_caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(REPOSITORY_ROOT / "knn", directory / "knn", ignore=ignore_caches)
        for path in extra_paths:
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY_ROOT / path, directory / path)
        yield directory


@contextmanager
def copy_with_solutions(solutions, *extra_paths):
    """Yield a directory with the grader and the package, edited by {function name: body}."""
    with copy_package(*GRADER_PATHS, *extra_paths) as directory:
        for function_name, body in solutions.items():
            replace_body(directory, function_name, body)
        yield directory


def replace_body(directory, function_name, body):
    """Replace the body of one lesson function in a copy, and leave every other line unchanged."""
    path = directory / MODULE_PATH_BY_FUNCTION[function_name]
    source = path.read_text(encoding="utf-8")
    node = ast.parse(source)
    for name in function_name.split("."):
        [node] = [child for child in node.body if getattr(child, "name", "") == name]
    body = textwrap.indent(body, " " * node.body[0].col_offset)
    lines = source.splitlines()
    lines[node.body[0].lineno - 1 : node.end_lineno] = [body]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def run_program(directory, source, interpreter_command=(sys.executable,)):
    """Run the source as main.py in the directory, and return its output lines."""
    Path(directory, "main.py").write_text(source, encoding="utf-8")
    return run_command([*interpreter_command, "main.py"], directory)


def run_command(command, directory, **environment_variables):
    """Run the command in the directory, and return its output lines. It must exit with 0."""
    environment = {**NO_COLOR_ENVIRONMENT, **environment_variables}
    process = subprocess.run(
        command, cwd=directory, env=environment, capture_output=True, encoding="utf-8"
    )
    if process.returncode:
        raise AssertionError(process.stdout + process.stderr)
    return process.stdout.splitlines()
