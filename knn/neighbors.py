"""Step 2, pick: the k rows nearest to a query.

The lesson is `scan`, a brute-force search, and `pick`, which selects the k nearest with a heap.
Every row tied with the k-th is kept, so row order never decides which rows vote.
"""

import math
from heapq import heapify, heappop, heappush
from math import inf, sqrt

from .distance import (
    IS_CPYTHON,
    IS_MICROPYTHON,
    IS_SINGLE_PRECISION,
    ROUNDING,
    distance,
    truncate_repr,
    validate_point,
    validate_points,
)

try:  # Type aliases, used only in annotations.
    from collections.abc import Iterable, Sequence
    from typing import Any, Optional

    from .distance import Point, Row

    Pairs = list[tuple[float, int]]  # (distance, row index)
except ImportError:  # MicroPython
    pass

# On more than 25 rows, `fit` builds a block index, which replaces `scan` and prunes distant rows.
# Set this to False before you edit the lesson: a model fitted while it is False has no fast path.
USE_BLOCKS = True


def scan(points: list[Point], query: Point) -> Pairs:
    """Return a list with a tuple for every row: (its `distance` to the query, its row index).

    >>> scan([(3, 4), (0, 1)], query=(0, 0))
    [(5.0, 0), (1.0, 1)]
    """
    return [(distance(point, query), row_index) for row_index, point in enumerate(points)]


def pick(measured: Pairs, k: int) -> Pairs:
    """Return a list of the k nearest pairs and any tied with the k-th, nearest first.

    A row is tied if it is at most `tie_margin(d)` farther than the k-th distance d. That function
    is provided. It is a tolerance for rounding error: tiny relative to d, and 0 when d is 0.
    Before you edit `pick`, set USE_BLOCKS = False, or `measured` omits the rows that were pruned.

    >>> pick([(5, 0), (1, 1), (3, 2), (3, 3)], k=2)
    [(1, 1), (3, 2), (3, 3)]
    """
    # A partial sort: a min-heap pops its smallest value first, so k pops find
    # sorted(distances)[k - 1] in O(n + k log n), without ordering the rest.
    heap = [d for d, _ in measured]
    heapify(heap)
    for _ in range(k):
        kth_distance = heappop(heap)
    cutoff = kth_distance + tie_margin(kth_distance)
    return sort_ascending([pair for pair in measured if pair[0] <= cutoff])


# The lesson ends here. Below are `nearest`, the tie tolerance, utilities and the block index.


def nearest(points: Iterable[Row], query: Row, k: int) -> Pairs:
    """Return (distance, row index) for the k nearest points and any tied with the k-th, ascending.

    >>> nearest([[9], [1], [3], [7]], [4], k=1)
    [(1.0, 2)]
    >>> nearest([[9], [1], [3], [7]], [4], k=2)
    [(1.0, 2), (3.0, 1), (3.0, 3)]
    """
    valid_points = validate_points(points, "points")
    query = validate_point(query, "query", len(valid_points[0]))
    k = validate_k(k, len(valid_points))
    return pick(scan(valid_points, query), k)


LARGE_DISTANCE = 1000  # Above this distance, the tie tolerance shrinks.


def tie_margin(d: float) -> float:
    """Return the tie tolerance: how far from the distance d another may lie and still tie with it.

    Inputs are rounded: as floats, 0.1 and 0.3 are not equally far from 0.2. The tolerance errs on
    the narrow side, since a false tie gives a vote to a farther row, while a missed tie still
    selects a true nearest neighbor.
    """
    magnitude = abs(d)  # An edited metric, such as the cosine distance, may round to below 0.
    if magnitude < LARGE_DISTANCE or IS_SINGLE_PRECISION:
        return ROUNDING * magnitude
    # A difference g in another feature increases d by only g * g / (2 * d): 6e-7 for g = 1 and
    # d = 864,000. So the tolerance must shrink as d grows. This is 1e-6 / d, which is below that
    # increase for every g >= 0.002, provided that a float can represent the increase.
    return ROUNDING * LARGE_DISTANCE**2 / magnitude


def sort_ascending(values: Iterable[Any]) -> list[Any]:
    """Return sorted(values). MicroPython's sort is quadratic on sorted input, so heapsort there."""
    if not IS_MICROPYTHON:
        return sorted(values)
    heap = list(values)
    heapify(heap)
    return [heappop(heap) for _ in range(len(heap))]


def validate_k(k: Any, max_k: Optional[int]) -> int:
    """Return k as an int. It must be at least 1, and at most `max_k` unless that is None."""
    try:
        if not isinstance(k, bool):
            k = k.__index__()  # Convert a NumPy integer.
    except (AttributeError, TypeError):
        pass  # Either k is not an integer, or it is a MicroPython int, which has no __index__.
    if type(k) is not int:
        raise TypeError(f"k is {truncate_repr(k)}: expected an int >= 1")
    if k < 1:
        raise ValueError(f"k is {k}: expected an int >= 1")
    if max_k is not None and k > max_k:
        raise ValueError(f"k is {k}: expected at most {max_k}, the number of rows that can vote")
    return k


MAX_UNSPLIT_ROW_COUNT = 25  # Splitting this many rows or fewer gains nothing.
PRUNING_SAFETY_FACTOR = 1.001  # Widens each bound, so that no rounding error or tie prunes a row.
UNDERFLOW_PADDING = 1e-18  # Added to each radius, since its squared differences may underflow.
PROBE_COUNT = 10  # The number of queries with which `is_scan_euclidean` checks the metric.
MAX_PROBE_SIZE = 50  # The maximum number of rows that each of those queries scans.

# math.dist is the Euclidean distance in C. MicroPython lacks it, and PyPy's is slower than a loop.
compute_euclidean = math.dist if IS_CPYTHON else distance


class BlockIndex:
    """A flat ball partition of n rows into about sqrt(n) blocks, searched by branch and bound.

    A row lies at `radius` from its block's centroid, and the query at `centroid_distance`. By the
    triangle inequality, `centroid_distance - radius` is a lower bound on their distance. If it
    exceeds the k-th distance so far, the row is pruned, as is every row with a smaller radius.

    Building takes O(n log n) distances and O(n) memory. A query takes O(sqrt(n)) distances at best,
    and O(n) when nothing can be pruned, as in high-dimensional data without clusters.
    """

    def __init__(self, points: list[Point]) -> None:
        """Build the index, without mutating `points`. `self.points` is an equal list.

        For cache locality, `x + 0.0` and `row_index + 0` allocate new objects in block order.
        CPython lays them out contiguously, and then reads them up to twice as fast. The originals
        stay referenced meanwhile, so that the allocator cannot reuse their fragmented memory.
        MicroPython has too little memory for copies, so there `self.points` is `points` itself.
        """
        self.points = points if IS_MICROPYTHON else list(points)
        self.centroids = []
        # A block is (its largest radius, entries). An entry is (radius, row index, point), and the
        # entries are in descending order of radius.
        self.blocks = []
        for row_indices in partition_rows(points, range(len(points))):
            members = [points[i] for i in row_indices]
            centroid = tuple([sum(feature) / len(members) for feature in zip(*members)])
            radii = [(compute_euclidean(points[i], centroid), i) for i in row_indices]
            entries = []
            for radius, row_index in reversed(sort_ascending(radii)):
                if not IS_MICROPYTHON:
                    self.points[row_index] = tuple([x + 0.0 for x in points[row_index]])
                radius = radius * PRUNING_SAFETY_FACTOR + UNDERFLOW_PADDING
                entries.append((radius, row_index + 0, self.points[row_index]))
            self.centroids.append(centroid)
            self.blocks.append((entries[0][0], entries))

    def find_candidates(self, query: Point, k: int) -> Pairs:
        """Return a subset of `scan`'s pairs that includes all those that `pick` would select.

        A distance may differ from `scan`'s by rounding error.
        """
        centroid_distances = list(
            map(compute_euclidean, self.centroids, [query] * len(self.blocks))
        )
        # Start with the nearest block: the sooner the search radius shrinks, the more is pruned.
        start = centroid_distances.index(min(centroid_distances))
        search_order = zip(rotate_list(centroid_distances, start), rotate_list(self.blocks, start))
        # A max-heap of the k smallest distances so far. heapq has only min-heaps, so negate them.
        heap = [-inf] * k
        kth_distance = search_radius = inf
        candidates = []
        for centroid_distance, (block_radius, entries) in search_order:
            if centroid_distance - block_radius > search_radius:
                continue
            for radius, row_index, point in entries:
                if centroid_distance - radius > search_radius:
                    break
                d = compute_euclidean(point, query)
                if d <= search_radius:
                    candidates.append((d, row_index))
                    if d < kth_distance:
                        heappush(heap, -d)
                        heappop(heap)
                        kth_distance = -heap[0]
                        search_radius = kth_distance * PRUNING_SAFETY_FACTOR
        if IS_CPYTHON and kth_distance >= LARGE_DISTANCE:
            # math.dist and `distance` may differ by rounding error, which the tie tolerance may not
            # cover at this distance. Recompute with `distance`, to select the same rows as `scan`.
            # One ROUNDING covers the tie tolerance, and one the difference between the formulas.
            cutoff = kth_distance * (1 + 2 * ROUNDING)
            return [(distance(self.points[i], query), i) for d, i in candidates if d <= cutoff]
        return candidates


def build_block_index(points: list[Point]) -> Optional[BlockIndex]:
    """Return an index of the points, or None if queries must use the brute-force `scan`."""
    if USE_BLOCKS and len(points) > MAX_UNSPLIT_ROW_COUNT and is_scan_euclidean(points):
        return BlockIndex(points)
    return None


def is_scan_euclidean(points: list[Point]) -> bool:
    """Return whether `scan`, which a student may have edited, gives Euclidean distances on samples.

    The index is valid for no other metric. PROBE_COUNT evenly spaced rows are each measured against
    a different sample of at most MAX_PROBE_SIZE rows. An edit that affects only other rows or
    queries is not detected, and needs USE_BLOCKS = False.
    """
    step = max(PROBE_COUNT, len(points) // MAX_PROBE_SIZE + 1)
    for probe_index in range(PROBE_COUNT):
        query = points[len(points) * probe_index // PROBE_COUNT]
        sample = points[probe_index::step]
        measured = scan(sample, query)
        if len(measured) != len(sample):
            return False
        for actual, row_index in measured:
            # The formula is repeated here, so that an edit to `distance` cannot affect it.
            expected = sqrt(sum([(x - y) * (x - y) for x, y in zip(sample[row_index], query)]))
            if not abs(actual - expected) <= ROUNDING * expected:  # NaN fails too.
                return False
    return True


def rotate_list(values: list[Any], start: int) -> list[Any]:
    """Return the values from index `start` to the end, followed by those before it."""
    return values[start:] + values[:start]


def partition_rows(points: list[Point], row_indices: Sequence[int]) -> list[Sequence[int]]:
    """Bisect the rows recursively into blocks of about sqrt(n) nearby rows."""
    if len(row_indices) <= max(MAX_UNSPLIT_ROW_COUNT, sqrt(len(points))):
        return [row_indices]
    ordered = sort_by_pivot_distance(points, row_indices)
    half = len(ordered) // 2
    # The second half goes first for speed: duplicate rows then reach `pick` in one descending run
    # of row indices, as they do within a block, and a single run sorts in linear time.
    return partition_rows(points, ordered[half:]) + partition_rows(points, ordered[:half])


def sort_by_pivot_distance(points: list[Point], row_indices: Sequence[int]) -> list[int]:
    """Choose two distant pivots, a and b, and sort the rows by distance to a minus that to b."""
    sample = [points[i] for i in row_indices[::4]]  # A quarter of the rows gives good pivots.
    a = max(sample, key=lambda point: compute_euclidean(point, sample[0]))
    b = max(sample, key=lambda point: compute_euclidean(point, a))
    keyed_indices = [
        (compute_euclidean(points[i], a) - compute_euclidean(points[i], b), i) for i in row_indices
    ]
    return [i for _, i in sort_ascending(keyed_indices)]
