"""Time knn against two brute-force baselines, and whichever peer libraries are installed.

    python3 -m tests.benchmark             # generated data
    python3 -m tests.benchmark a.csv b.csv # no header; the features, then the target

A quarter of the shuffled rows is held out, up to 1,000 of them are the queries, and k is 5. Each
figure is the best of three passes, in microseconds per row. The peers are kdtree, river and
scikit-learn. A target with more than 50 distinct values, none alphabetic, is treated as continuous.
"""

import csv
import importlib.util
import math
import random
import statistics
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

from knn import KNN, nearest

K = 5
Rows = list[tuple[float, ...]]
Timings = Iterator[tuple[str, float]]  # (operation, microseconds per row)


def time_batch(function: Callable[[], Any], row_count: int) -> float:
    """Return the microseconds per row of a call that processes `row_count` rows."""
    durations = []
    for _ in range(3):
        start = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start)
    return min(durations) / row_count * 1e6


def time_per_query(function: Callable[[Any], Any], queries: list) -> float:
    """Return the microseconds per call, over as many queries as run in 0.5 s (at least 5)."""
    deadline = time.perf_counter() + 0.5
    query_count = 0
    while query_count < len(queries) and (query_count < 5 or time.perf_counter() < deadline):
        function(queries[query_count])
        query_count += 1
    return time_batch(lambda: deque(map(function, queries[:query_count]), 0), query_count)


def aggregate_labels(labels: Iterable[Any], task: str) -> Any:
    return statistics.fmean(labels) if task == "regression" else Counter(labels).most_common(1)


def time_knn(X: Rows, y: list, queries: Rows, task: str) -> Timings:
    model = KNN(K, task=task).fit(X, y)
    yield "predict", time_batch(lambda: model.predict(queries), len(queries))
    yield "predict, one row", time_per_query(lambda query: model.predict([query]), queries)
    if task == "classification":
        yield "predict_proba", time_batch(lambda: model.predict_proba(queries), len(queries))
    yield "neighbors", time_per_query(model.neighbors, queries)
    yield "nearest", time_per_query(lambda query: nearest(X, query, K), queries)
    yield "fit", time_batch(lambda: KNN(K, task=task).fit(X, y), len(X))
    sample = X[:2000]
    model = KNN(25, task=task).fit(sample, y[:2000])
    ks = range(1, 26)
    yield "sample: predict, k=25", time_batch(lambda: model.predict(sample), len(sample))
    yield "  leave_one_out, k=1..25", time_batch(lambda: model.leave_one_out(ks), len(sample))


def time_baselines(X: Rows, y: list, queries: Rows, task: str) -> Timings:
    def compute_all_distances(query: tuple[float, ...]) -> None:
        deque(map(math.dist, X, repeat(query)), 0)

    def predict_naive_label(query: tuple[float, ...]) -> Any:
        distances = [math.sqrt(sum((a - b) ** 2 for a, b in zip(row, query))) for row in X]
        nearest_indices = sorted(range(len(X)), key=distances.__getitem__)[:K]
        return aggregate_labels([y[i] for i in nearest_indices], task)

    yield "math.dist to every row", time_per_query(compute_all_distances, queries)
    yield "naive Python kNN", time_per_query(predict_naive_label, queries)


def time_kdtree(X: Rows, y: list, queries: Rows, task: str) -> Timings:
    from kdtree import create

    tree = create(list(X))
    yield "kdtree, search only", time_per_query(lambda query: tree.search_knn(query, K), queries)
    yield "kdtree fit", time_batch(lambda: create(list(X)), len(X))


def time_river(X: Rows, y: list, queries: Rows, task: str) -> Timings:
    from river import neighbors

    estimator_class = neighbors.KNNRegressor if task == "regression" else neighbors.KNNClassifier
    model = estimator_class(K, engine=neighbors.LazySearch(window_size=len(X)))
    for row, label in zip(X, y):
        model.learn_one(dict(enumerate(row)), label)
    yield "river", time_per_query(model.predict_one, [dict(enumerate(query)) for query in queries])


def time_sklearn(X: Rows, y: list, queries: Rows, task: str) -> Timings:
    import numpy
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

    estimator_class = KNeighborsRegressor if task == "regression" else KNeighborsClassifier
    model = estimator_class(K).fit(X, y)
    query_array = numpy.array(queries)
    yield "scikit-learn, one row", time_per_query(model.predict, [row[None] for row in query_array])
    yield "scikit-learn, batch", time_batch(lambda: model.predict(query_array), len(queries))


PEER_TIMERS = {"kdtree": time_kdtree, "river": time_river, "sklearn": time_sklearn}  # By module.


def parse_points(table: list[list[str]]) -> Rows:
    """Return each row's features, or raise a ValueError that describes the file format."""
    format_hint = "(format: comma-separated numeric features, then the target, with no header)"
    if not table or len(table[0]) < 2:
        raise ValueError(f"expected rows with at least 2 columns {format_hint}")
    try:
        return [tuple(map(float, row[:-1])) for row in table]
    except ValueError as error:
        raise ValueError(f"{error} {format_hint}") from None


def benchmark_dataset(name: str, table: list[list[str]]) -> None:
    random.Random(0).shuffle(table)
    train_size = len(table) * 3 // 4
    # Parsing after the shuffle allocates the rows in scan order, the best case for brute force.
    points = parse_points(table)
    X, queries = points[:train_size], points[train_size : train_size + 1000]
    y, task = [row[-1] for row in table[:train_size]], "classification"
    if len(set(y)) > 50 and not any(label.isalpha() for label in y):
        y, task = list(map(float, y)), "regression"
    print(f"\n{name}: {train_size:,} rows x {len(points[0])}, {task}")
    peers = [timer for module, timer in PEER_TIMERS.items() if importlib.util.find_spec(module)]
    timings: dict[str, float] = {}
    for timer in [time_knn, time_baselines, *peers]:
        for operation, microseconds in timer(X, y, queries, task):
            timings[operation] = microseconds
            ratio = microseconds / timings["predict"]
            print(f"  {operation:26}{microseconds:12,.1f} us {ratio:9.2f}x predict")


def generate_clusters(row_count: int, feature_count: int, cluster_count: int) -> list[list[str]]:
    rng = random.Random(0)
    centers = [[rng.uniform(-10, 10) for _ in range(feature_count)] for _ in range(cluster_count)]
    points = [[rng.gauss(x, 1) for x in centers[i % cluster_count]] for i in range(row_count)]
    return [[*map(str, point), str(i % 4)] for i, point in enumerate(points)]


def generate_duplicates(row_count: int, point_count: int, class_count: int) -> list[list[str]]:
    rng = random.Random(0)
    return [[str(i % point_count), str(rng.randrange(class_count))] for i in range(row_count)]


def run_benchmarks(paths: list[str]) -> None:
    for path in paths:
        try:
            with open(path, newline="", encoding="utf-8-sig") as file:
                benchmark_dataset(Path(path).stem, [row for row in csv.reader(file) if row])
        except ValueError as error:
            sys.exit(f"{path}: {error}")
    if not paths:
        benchmark_dataset("small", generate_clusters(200, 4, 4))
        benchmark_dataset("clustered", generate_clusters(10_000, 8, 20))
        benchmark_dataset("one cluster", generate_clusters(4_000, 20, 1))
        benchmark_dataset("large", generate_clusters(100_000, 3, 20))
        benchmark_dataset("tied", generate_duplicates(4_000, 12, 40))


if __name__ == "__main__":
    run_benchmarks(sys.argv[1:])
