"""Exact k-nearest neighbors. Read distance.py, then neighbors.py, then model.py."""

from .distance import euclidean
from .model import KNN, Neighbor
from .neighbors import nearest

__all__ = ["KNN", "Neighbor", "euclidean", "nearest"]
__version__ = "3.3.1"
