"""Parse the README: its examples, their expected output, and its table of lesson functions."""

import re

from .paths import REPOSITORY_ROOT

README = (REPOSITORY_ROOT / "README.md").read_text(encoding="utf-8")
# Each example is (its code, the output block that follows it or "").
EXAMPLES = re.findall(r"```python\n([^`]*)```(?:\n\n```text\n([^`]*)```)?", README)
[CSV_EXAMPLE] = [code for code, _ in EXAMPLES if "penguins.csv" in code]
[MANHATTAN_EXAMPLE] = [code for code, _ in EXAMPLES if "diagonal" in code]
[MICROPYTHON_EXAMPLE] = [code for code, _ in EXAMPLES if "def learn" in code]

# {function name: the path of its module}, in reading order.
MODULE_PATH_BY_FUNCTION = {
    function_name: path
    for path, cell in re.findall(r"^\| \w+ \| \[.+\]\((.+)\) \| (.+) \|$", README, re.M)
    for function_name in re.findall(r"`(.+?)`", cell)
}
GRADER_ARGUMENTS = re.search(r"`python3 (-m unittest \S+lesson)`", README).group(1).split()


def parse_expected_output(code, output=""):
    """Return the comments on an example's print calls, then the lines of its output block."""
    return re.findall(r"^print\(.*\)  # (.*)$", code, re.M) + output.splitlines()
