"""Fit and predict rows of 6 features on MicroPython. Raises MemoryError if the heap is too small.

micropython -X heapsize=192K -m tests.portability.check_small_heap 350 [scale]
"""

import gc
import random
import sys

gc.threshold(4096)  # Collect often, so that garbage does not fragment the heap.

from knn import KNN  # noqa: E402

random.seed(0)
row_count = int(sys.argv[1])
rows = ([random.random() + i % 2 for _ in range(6)] for i in range(row_count))
model = KNN(5, scale="scale" in sys.argv).fit(rows, (i % 2 for i in range(row_count)))
assert model.predict([[0.5] * 6, [1.5] * 6] * 10) == [0, 1] * 10
print(row_count, "rows fit in the heap")
