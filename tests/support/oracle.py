"""A slow, exact kNN on integers or fractions. It shares no code with the package.

It computes votes in two independent ways. `enumerate_weights` follows the definition, in
exponential time. `compute_shared_votes` uses the closed form, so it also handles large inputs.
"""

import math
from fractions import Fraction
from itertools import combinations


def compute_squared_distances(X, query):
    return [sum((a - b) ** 2 for a, b in zip(row, query)) for row in X]


def compute_distances(X, query):
    return [math.sqrt(square) for square in compute_squared_distances(X, query)]


def find_nearest(X, query, k):
    pairs = sorted((d, row_index) for row_index, d in enumerate(compute_distances(X, query)))
    return [(d, row_index) for d, row_index in pairs if d <= pairs[k - 1][0]]


def enumerate_weights(X, query, k, weights):
    """Return each row's standard kNN weight, averaged over every valid choice of k neighbors."""
    distances = compute_distances(X, query)
    k_smallest = sorted(distances)[:k]
    subsets = [
        subset
        for subset in combinations(range(len(X)), k)
        if sorted(distances[i] for i in subset) == k_smallest
    ]
    row_weights = [Fraction(0)] * len(X)
    for subset in subsets:
        if weights == "uniform":
            votes = [Fraction(1)] * k
        elif k_smallest[0] == 0:
            votes = [Fraction(distances[i] == 0) for i in subset]
        else:
            votes = [1 / Fraction(distances[i]) for i in subset]
        for i, vote in zip(subset, votes):
            row_weights[i] += vote / sum(votes) / len(subsets)
    return row_weights


def compute_shared_votes(X, query, k):
    """Return {row index: uniform vote} for the neighbors, comparing exact squared distances."""
    squares = compute_squared_distances(X, query)
    kth_square = sorted(squares)[k - 1]
    nearer_count = sum(square < kth_square for square in squares)
    shared_vote = Fraction(k - nearer_count, squares.count(kth_square))
    return {
        row_index: Fraction(1) if square < kth_square else shared_vote
        for row_index, square in enumerate(squares)
        if square <= kth_square
    }


def compute_probabilities(X, y, query, k, weights):
    row_weights = enumerate_weights(X, query, k, weights)
    return {label: sum(w for w, other in zip(row_weights, y) if other == label) for label in y}


def select_label(X, y, query, votes):
    """Return the majority label of {row index: vote}, breaking ties by distance, then by repr."""
    squares = compute_squared_distances(X, query)
    totals = {label: sum(vote for i, vote in votes.items() if y[i] == label) for label in y}
    return y[min(votes, key=lambda i: (-totals[y[i]], squares[i], repr(y[i])))]


def predict_label(X, y, query, k):
    return select_label(X, y, query, dict(enumerate(enumerate_weights(X, query, k, "uniform"))))
