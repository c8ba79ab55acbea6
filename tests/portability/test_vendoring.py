import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from ..support.package_copy import run_command
from ..support.paths import REPOSITORY_ROOT


class VendoringTest(unittest.TestCase):
    def test_copy_works_under_another_name_and_parent_package(self):
        source = "from lib.near import KNN; print(*KNN(1).fit([[0], [9]], [5, 7]).predict([[8]]))"
        with tempfile.TemporaryDirectory() as directory:
            shutil.copytree(REPOSITORY_ROOT / "knn", Path(directory, "lib", "near"))
            self.assertEqual(run_command([sys.executable, "-ESc", source], directory), ["7"])
