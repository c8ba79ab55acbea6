"""Run check_known_results.py on this interpreter, with and without MicroPython's code paths."""

import unittest
from unittest import mock

from ..support.fakes import fake_micropython_float
from .check_known_results import CHECKS


class KnownResultsTest(unittest.TestCase):
    def run_checks(self):
        for check in CHECKS:
            with self.subTest(check.__name__):
                check()

    def test_known_results_hold(self):
        self.run_checks()

    @mock.patch("knn.distance.float", fake_micropython_float, create=True)
    @mock.patch("knn.distance.IS_MICROPYTHON", True)
    @mock.patch("knn.neighbors.IS_MICROPYTHON", True)
    @mock.patch("knn.model.IS_MICROPYTHON", True)
    def test_known_results_hold_on_micropython_code_paths(self):
        self.run_checks()
