"""Step 1, measure: the distance between two points.

The lesson is `distance`. Below it are `euclidean`, the platform constants and point validation.
Input is validated once, at the API boundary, so the algorithm itself needs no checks.
"""

import math
import sys

try:  # Apart from Mapping, these names are used only in annotations.
    from collections.abc import Iterable, Mapping
    from typing import Any, Optional

    Point = tuple[float, ...]  # A validated row.
    Row = Iterable[Any]  # A row as the caller passes it: numbers or numeric strings.
except ImportError:  # MicroPython has neither module, and never evaluates annotations.
    Mapping = dict  # type: ignore[misc]


def distance(a: Point, b: Point) -> float:
    """Return the Euclidean distance between a and b, which may have any number of features.

    Square the difference in each feature, sum the squares, and take the square root.

    You can substitute any metric that is never negative, and is 0 from a point to itself.
    First set USE_BLOCKS = False in neighbors.py, so that your metric is applied to every row.
    """
    total = 0.0
    for x, y in zip(a, b):
        gap = x - y
        total += gap * gap
    return math.sqrt(total)


# The lesson ends here.


def euclidean(a: Row, b: Row) -> float:
    """Return the Euclidean distance between two points with the same number of features.

    >>> euclidean([1, 2], [4, 6])
    5.0
    """
    point_a = validate_point(a, "a")
    return distance(point_a, validate_point(b, "b", feature_count=len(point_a)))


IS_CPYTHON = sys.implementation.name == "cpython"
IS_MICROPYTHON = sys.implementation.name == "micropython"
# On most microcontrollers a float has 6 or 7 significant digits instead of 16.
IS_SINGLE_PRECISION = 1.0 + 1e-10 == 1.0
ROUNDING = 1e-6 if IS_SINGLE_PRECISION else 1e-12  # The relative tolerance for rounding error.
MAX_MAGNITUDE = 1e15 if IS_SINGLE_PRECISION else 1e150  # Keeps a sum of squares from overflowing.

MAX_REPR_LENGTH = 40  # An error message truncates a value after this many characters.
BUILTIN_TYPES = {float, int, str}  # These skip the slow dtype check and label unwrapping.


def validate_points(rows: Iterable[Row], input_name: str) -> list[Point]:
    """Return the rows as points. There must be at least one, and all must have the same length.

    Here and below, `input_name` identifies the argument in an error, such as "X" or "X[12]".
    """
    points: list[Point] = []
    for row in get_ordered_iterator(rows, input_name, "rows"):
        feature_count = len(points[0]) if points else None
        points.append(validate_point(row, f"{input_name}[{len(points)}]", feature_count))
    if not points:
        raise ValueError(input_name + " is empty: expected at least 1 row")
    return points


def validate_point(row: Row, input_name: str, feature_count: Optional[int] = None) -> Point:
    """Return the row as a point. It must have `feature_count` features, if that is given."""
    values = get_ordered_iterator(
        row, input_name, "numbers. A list of rows such as X must be 2-D: [[5, 5]] is one point."
    )
    if hasattr(row, "tolist") and not has_non_real_dtype(row):
        values = row.tolist()  # Built-in numbers are faster to validate than NumPy scalars.
    point = validate_numbers(values, input_name)
    if not point or feature_count not in (None, len(point)):
        raise ValueError(
            f"{input_name} has {len(point)} features: expected {feature_count or 'at least 1'}"
        )
    return point


def validate_numbers(
    values: Iterable[Any],
    input_name: str,
    shape_hint: str = "A point must be 1-D: remove one level of nesting, or flatten the row.",
    category_hint: str = " One-hot encode a categorical feature.",
) -> tuple[float, ...]:
    """Return the values as floats below MAX_MAGNITUDE. The default error hints are for features."""
    numbers: list[float] = []
    for value in values:
        number = parse_number(value)
        if number is None or not abs(number) < MAX_MAGNITUDE:  # NaN fails every comparison.
            hint = get_error_hint(value, number, shape_hint, category_hint)
            raise ValueError(f"{input_name}[{len(numbers)}] is {truncate_repr(value)}: {hint}")
        numbers.append(number)
    return tuple(numbers)


def parse_number(value: Any) -> Optional[float]:
    """Return the value as a float, possibly NaN or infinite, or None if it is not a real number."""
    if type(value) not in BUILTIN_TYPES and has_non_real_dtype(value):
        return None
    try:
        number = float(value)
    except OverflowError:
        return math.inf
    except (TypeError, ValueError, RuntimeError):  # PyTorch raises RuntimeError.
        return None
    if IS_MICROPYTHON and number == 0 and isinstance(value, (str, bytes)):
        # MicroPython parses a mantissa that has no digit, as in "." or "E10", as 0.
        mantissa = str(value).lower().split("e")[0]
        if set(mantissa).isdisjoint("0123456789"):
            return None
    return number


def has_non_real_dtype(value: Any) -> bool:
    """Return whether a NumPy value is complex (kind "c"), a date ("M") or a duration ("m").

    float() would silently drop the imaginary part or the unit of such a value.
    """
    return hasattr(type(value), "dtype") and getattr(value.dtype, "kind", None) in ("c", "M", "m")


def get_error_hint(value: Any, number: Optional[float], shape_hint: str, category_hint: str) -> str:
    """Return why `value`, which was parsed as `number`, is invalid, and the fix for that cause."""
    # Only NaN differs from itself, and <NA> is pandas' missing value.
    if number != number or str(value).strip() in ("", "None", "<NA>"):
        return "the value is missing. Impute it, or drop the row."
    if number is not None:
        return f"the value is out of range. Its magnitude must be below {MAX_MAGNITUDE:g}."
    if isinstance(value, (str, bytes)):
        return (
            "expected a number, with no comma or unit."
            " Drop the row if it is a header or the value is missing." + category_hint
        )
    try:
        iter(value)
    except TypeError:
        return "expected a real number, got " + type(value).__name__
    return "expected a scalar. " + shape_hint


def get_ordered_iterator(
    values: Iterable[Any],
    input_name: str,
    element_description: str,
    dataframe_hint: str = "Pass its rows, as with .to_numpy().",
) -> Iterable[Any]:
    """Return an iterator over `values`, or raise TypeError unless it is an ordered iterable.

    Strings, sets and mappings are iterable too, but "123" is not the point (1, 2, 3), a set has no
    order, and a mapping yields its keys.
    """
    if type(values) in (list, tuple):  # Most rows skip the checks below, which are slow.
        return iter(values)
    if hasattr(values, "columns"):  # Iterating a DataFrame yields its column names.
        raise TypeError(f"{input_name} has columns, like a DataFrame. {dataframe_hint}")
    if hasattr(values, "getH"):  # Only NumPy and SciPy matrices have getH. Their rows are 2-D too.
        raise TypeError(
            input_name + " is a matrix: convert it to a dense 2-D array,"
            " with .toarray() if it is sparse, or else with numpy.asarray()"
        )
    if not isinstance(values, (str, bytes, bytearray, Mapping, set, frozenset)):
        try:
            return iter(values)
        except TypeError:
            pass
    raise TypeError(
        f"{input_name} is {truncate_repr(values)}:"
        f" expected an ordered iterable of {element_description}"
    )


def truncate_repr(value: object) -> str:
    """Return the value's repr, shortened for an error message."""
    text = repr(value)
    return text if len(text) <= MAX_REPR_LENGTH else text[:MAX_REPR_LENGTH] + "..."
