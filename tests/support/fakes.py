"""Minimal replacements for other libraries' types, and for MicroPython's float."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace


class FakeNumPyScalar:
    """Like a NumPy scalar: float() converts it whatever its dtype, even if that loses data."""

    dtype = None

    def __init__(self, value, kind):
        self.value = value
        self.dtype = SimpleNamespace(kind=kind)

    def __float__(self):
        return float(self.value)

    def __repr__(self):
        return f"numpy({self.value}, {self.dtype.kind!r})"


class FakeArray(FakeNumPyScalar):
    """Like a 0-D or 1-D NumPy array: it has __index__, which raises unless it holds one integer."""

    def __iter__(self):
        return iter([FakeNumPyScalar(value, self.dtype.kind) for value in self.value])

    def __index__(self):
        if not isinstance(self.value, int):
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return self.value

    def tolist(self):
        return self.value


class FakeMatrix(list):
    """Like numpy.matrix and SciPy's csr_matrix: each row is a 2-D matrix too."""

    getH = None

    def __iter__(self):
        return (FakeMatrix([row]) for row in super().__iter__())


class FakeUInt8(int):
    """Like NumPy's uint8, whose arithmetic wraps around: 0 - 3 is 253, and 16 * 16 is 0."""

    def __sub__(self, other):
        return FakeUInt8((int(self) - int(other)) % 256)

    def __mul__(self, other):
        return FakeUInt8(int(self) * int(other) % 256)


class FakeDataFrame(list):
    columns = ("a", "b")


class FakeColumnarDataFrame:
    """Ordered columns that a list of names selects, as in pandas and polars."""

    def __init__(self, column_by_name):
        self.column_by_name = column_by_name

    def __getitem__(self, names):
        return FakeColumnarDataFrame({name: self.column_by_name[name] for name in names})

    def to_numpy(self):
        return [list(row) for row in zip(*self.column_by_name.values())]


class FakeSeries(list):
    """Like a pandas Series with a shuffled index: y[0] is not the first value."""

    def __getitem__(self, key):
        return list.__getitem__(self, -1 - key)


class FakeNA:
    """Like pandas' missing value, which is neither equal nor unequal to itself."""

    def __eq__(self, other):
        return self

    __ne__ = __eq__
    __hash__ = object.__hash__

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")

    def __repr__(self):
        return "<NA>"


@dataclass(frozen=True)
class FakeArrowScalar:
    """Like a dictionary-encoded pyarrow scalar: it equals only scalars from the same chunk."""

    value: object
    chunk_index: int = 0

    def as_py(self):
        return self.value


@dataclass(frozen=True)
class FakeDatabaseRecord:
    """Like asyncpg's Record with one column: it has keys and a length, but is not a Sequence."""

    value: object

    def keys(self):
        return ["label"]

    def __len__(self):
        return 1


@dataclass(frozen=True)
class FakeSQLAlchemyRow(Sequence):
    """Like SQLAlchemy's Row with one column: a Sequence that is not a tuple, and has no keys."""

    value: object

    def __getitem__(self, index):
        return [self.value][index]

    def __len__(self):
        return 1


class FakeTensor:
    """Like a PyTorch tensor: its elements are tensors, equal by value but hashed by identity."""

    dtype = object()  # Unlike NumPy's, it has no `kind`.

    def __init__(self, value):
        self.value = value

    def __iter__(self):
        return map(FakeTensor, self.value)  # This raises TypeError for a scalar, as PyTorch does.

    def __len__(self):
        return len(self.value)

    def __float__(self):
        if isinstance(self.value, list):
            raise RuntimeError("a tensor with several values cannot be converted to a scalar")
        return float(self.value)

    def __eq__(self, other):
        return self.value == getattr(other, "value", other)

    def __ne__(self, other):
        if isinstance(self.value, list):
            return FakeTensor([a != b for a, b in zip(self.value, other.value)])
        return not self == other

    def __bool__(self):
        if isinstance(self.value, list):
            raise RuntimeError("the truth value of a tensor with several values is ambiguous")
        return bool(self.value)

    __hash__ = object.__hash__

    def __repr__(self):
        return f"tensor({self.value})"

    def tolist(self):
        return self.value


def fake_micropython_float(value):
    """Like MicroPython's float(): a mantissa that has no digit, as in "." or "E2", parses as 0."""
    text = value.decode() if isinstance(value, bytes) else value
    if isinstance(text, str) and re.fullmatch(r"[+-]?([._]+(e\d+)?|e\d+)", text.strip().lower()):
        return 0.0
    return float(value)
