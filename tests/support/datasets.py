"""Test data: the real data sets in tests/data, and small random ones with many ties."""

import csv
import random

from .paths import DATA_DIRECTORY


def read_csv(name):
    with open(DATA_DIRECTORY / f"{name}.csv", newline="") as file:
        return list(csv.reader(file))


def load_dataset(name):
    """Return (X, y) for "iris", "titanic", "penguins" or "penguin_mass".

    "penguins" predicts the species from four measurements, and "penguin_mass" predicts the body
    mass from the other three.
    """
    if name in ("penguins", "penguin_mass"):
        records = [row for row in read_csv("penguins")[1:] if "NA" not in row[2:6]]
        rows = [row[2:6] + row[:1] if name == "penguins" else row[2:6] for row in records]
    else:
        rows = read_csv(name)
    X = [[float(value) for value in row[:-1]] for row in rows]
    return X, [float(row[-1]) if name == "penguin_mass" else row[-1] for row in rows]


def split_train_test(values):
    """Return (training values, test values), holding out every fourth value."""
    return [value for i, value in enumerate(values) if i % 4], values[::4]


def shuffle_rows(rng, X, y):
    """Return copies of X and y, both in the same random order."""
    order = rng.sample(range(len(X)), len(X))
    return [X[i] for i in order], [y[i] for i in order]


def generate_tied_cases(case_count):
    """Yield (rng, X, y, query, k) on an integer grid so small that most distances tie."""
    for seed in range(case_count):
        rng = random.Random(seed)
        row_count, feature_count = rng.randint(2, 9), rng.randint(1, 3)
        query, *X = [
            [rng.randint(-2, 2) for _ in range(feature_count)] for _ in range(row_count + 1)
        ]
        yield rng, X, [rng.choice([1, 2, 10]) for _ in X], query, rng.randint(1, row_count)
