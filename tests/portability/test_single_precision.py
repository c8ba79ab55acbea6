"""Emulate single precision, by rewriting a copy of the package to round every float result."""

import ast
import unittest
from unittest import mock

from knn import neighbors

from ..support.package_copy import copy_package, run_program

CHECK_PATHS = [
    "tests/__init__.py",
    "tests/portability/__init__.py",
    "tests/portability/assertions.py",
    "tests/portability/check_known_results.py",
    "tests/portability/check_single_precision.py",
]

EMULATION_SOURCE = """
import math, struct

def round_float(x):
    if not isinstance(x, float):
        return x
    if abs(x) > 3.4e38:
        return x * math.inf
    [bits] = struct.unpack("I", struct.pack("f", x))
    if {bit_count} == 30:  # MicroPython replaces the two lowest bits with the two above them.
        bits = (bits & ~3) | (bits >> 2 & 3)
    return struct.unpack("f", struct.pack("I", bits))[0]

def sum(values):
    total = 0
    for value in values:
        total = round_float(total + value)
    return total
"""


class RoundingTransformer(ast.NodeTransformer):
    """Wrap every binary operation, call and float literal in round_float()."""

    def wrap_node(self, node):
        return ast.Call(ast.Name("round_float", ast.Load()), [self.generic_visit(node)], [])

    visit_BinOp = visit_Call = wrap_node

    def visit_Constant(self, node):
        if node.value == "cpython":  # Make IS_CPYTHON false: math.dist is double precision.
            return ast.Constant("emulated")
        return self.wrap_node(node) if isinstance(node.value, float) else node

    def visit_AugAssign(self, node):
        return ast.Assign([node.target], self.visit(ast.BinOp(node.target, node.op, node.value)))


class SinglePrecisionTest(unittest.TestCase):
    def assert_checks_pass(self, bit_count):
        with copy_package(*CHECK_PATHS) as directory:
            for path in directory.rglob("*.py"):  # The checks compute in single precision too.
                tree = RoundingTransformer().visit(ast.parse(path.read_text(encoding="utf-8")))
                source = ast.unparse(ast.fix_missing_locations(tree))
                header = "from emulation import round_float, sum\n"
                path.write_text(header + source, encoding="utf-8")
            (directory / "emulation.py").write_text(EMULATION_SOURCE.format(bit_count=bit_count))
            source = "from tests.portability.check_single_precision import run_checks; run_checks()"
            self.assertEqual(run_program(directory, source), ["single-precision checks passed"])

    def test_checks_pass_with_32_bit_floats(self):
        self.assert_checks_pass(bit_count=32)

    def test_checks_pass_with_30_bit_floats(self):
        self.assert_checks_pass(bit_count=30)

    def test_tie_tolerance_stays_relative_at_large_distances(self):
        with mock.patch.multiple(neighbors, IS_SINGLE_PRECISION=True, ROUNDING=1e-6):
            self.assertEqual(neighbors.tie_margin(-3e6), 3)
