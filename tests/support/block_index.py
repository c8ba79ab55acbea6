"""Helpers for the tests that depend on the block index."""

from unittest import mock, skipUnless

from knn import neighbors

requires_block_index = skipUnless(neighbors.USE_BLOCKS, "USE_BLOCKS is False")


def spy_on_index_distances():
    """Return a patch that records each distance that the block index computes."""
    return mock.patch.object(neighbors, "compute_euclidean", wraps=neighbors.compute_euclidean)
