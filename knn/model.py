"""Step 3, vote: a prediction from the labels of the nearest rows.

Classification takes their majority vote, and regression takes their mean. The lesson ends with
`KNN._collect_votes`, and `KNN.predict` shows all three steps.
"""

from collections import namedtuple
from math import inf, sqrt

from .distance import (
    BUILTIN_TYPES,
    IS_MICROPYTHON,
    IS_SINGLE_PRECISION,
    ROUNDING,
    get_ordered_iterator,
    parse_number,
    truncate_repr,
    validate_numbers,
    validate_point,
    validate_points,
)
from .neighbors import build_block_index, pick, scan, sort_ascending, tie_margin, validate_k

try:  # Apart from Sequence, these names are used only in annotations.
    from collections.abc import Iterable, Sequence
    from typing import Any, Literal, Optional

    from .distance import Point, Row
    from .neighbors import Pairs

    Label = Any  # A hashable class label such as "cat", or a float target under regression.
except ImportError:  # MicroPython has neither collections.abc nor typing.
    Sequence = tuple  # type: ignore[misc]


def tally(labels: list[Label], votes: list[float]) -> dict[Label, float]:
    """Return a dict of each label's total vote. Row i has the label labels[i] and casts votes[i].

    >>> tally(["dog", "cat", "dog"], votes=[1, 1, 0.5])
    {'dog': 1.5, 'cat': 1}
    """
    totals: dict[Label, float] = {}
    for label, vote in zip(labels, votes):
        totals[label] = totals.get(label, 0) + vote
    return totals


def majority(labels: list[Label], votes: list[float], distances: list[float]) -> Label:
    """Return the label with the largest total in the `tally`.

    The leaders are the labels whose total is the largest, `max_total`, or is at most
    `ROUNDING * max_total` below it, a tolerance for rounding error (ROUNDING is 1e-12). If there is
    one leader, return it. Otherwise return the result of `break_tie` for the set of leaders. You
    can write `break_tie` later.

    >>> majority(["dog", "cat", "cat"], votes=[1, 1, 1], distances=[1, 2, 5])
    'cat'
    """
    totals = tally(labels, votes)
    max_total = max(totals.values())
    leaders = {label for label in totals if max_total - totals[label] <= ROUNDING * max_total}
    if len(leaders) == 1:
        return leaders.pop()
    return break_tie(leaders, labels, distances)


def mean(labels: list[float], votes: list[float]) -> float:
    """Return the mean of the labels, each weighted by its vote. A vote may be fractional.

    >>> mean([10, 40], votes=[1, 0.5])  # (10 * 1 + 40 * 0.5) / (1 + 0.5)
    20.0
    """
    return sum([label * vote for label, vote in zip(labels, votes)]) / sum(votes)


def break_tie(leaders: set[Label], labels: list[Label], distances: list[float]) -> Label:
    """Return the leader (a label tied for most votes) that has the nearest row.

    `distances` is in ascending order. Let d be the smallest distance among the leaders' rows. A row
    at most `tie_margin(d)` farther is tied. If several leaders have such a row, return the one
    whose `repr` sorts first. The result is deterministic only if the reprs are equal in every run.

    >>> break_tie({"cat", "dog"}, labels=["dog", "cat"], distances=[1, 2])
    'dog'
    >>> break_tie({"cat", "dog"}, labels=["dog", "cat"], distances=[1, 1])
    'cat'
    """
    candidates = [(d, label) for d, label in zip(distances, labels) if label in leaders]
    min_distance, _ = candidates[0]
    cutoff = min_distance + tie_margin(min_distance)
    return min([label for d, label in candidates if d <= cutoff], key=repr)


def share_votes(distances: list[float], k: int) -> list[float]:
    """Return a list with a vote for each row that `pick` selected. `distances` is ascending.

    There are k votes. Rows within `tie_margin(d)` of the k-th distance d, on either side, are tied.
    Each nearer row has one vote, and the tied rows share the remaining votes equally. Only the
    proportions matter: the second example is 1, 0.5, 0.5, 0.5, 0.5, each multiplied by 4.

    >>> share_votes([1, 2, 5], k=3)
    [1, 1, 1]
    >>> share_votes([1, 2, 2, 2, 2], k=3)
    [4, 2, 2, 2, 2]
    """
    if len(distances) <= k:
        return [1] * len(distances)
    kth_distance = distances[k - 1]
    min_tied_distance = kth_distance - tie_margin(kth_distance)
    nearer_count = 0
    while distances[nearer_count] < min_tied_distance:
        nearer_count += 1
    tied_count = len(distances) - nearer_count
    # Every vote is multiplied by tied_count, because integers sum without rounding error.
    full_vote: float = tied_count
    shared_vote: float = k - nearer_count
    return [full_vote] * nearer_count + [shared_vote] * tied_count


def weigh_by_distance(votes: list[float], distances: list[float]) -> list[float]:
    """Return a list of the votes, each divided by its row's distance. `distances` is ascending.

    If any rows are at distance 0, they keep their votes, and every other row gets a vote of 0.
    Only the proportions matter, so the votes may all be multiplied by the same positive number.

    >>> weigh_by_distance([1, 1, 1], distances=[1, 2, 4])
    [1.0, 0.5, 0.25]
    """
    min_distance = max(distances[0], 0)  # An edited metric may round to below 0.
    # 1 / d overflows for a tiny d. min_distance / d cannot, and gives the same proportions.
    return [vote * (min_distance / d) if d > 0 else vote for vote, d in zip(votes, distances)]


# Everything that `fit` stores. `scaling` and `block_index` are None when unused.
FittedState = namedtuple("FittedState", "points labels classes scaling block_index")


def measure(training: FittedState, query: Point, k: int) -> Pairs:
    """Return (distance, row index) pairs from `scan`, or from the index, which prunes far rows."""
    block_index = training.block_index
    return block_index.find_candidates(query, k) if block_index else scan(training.points, query)


class KNN:
    """A k-nearest neighbors classifier or regressor, with exact search by Euclidean distance.

    k: the number of neighbors that vote. It can be assigned after `fit`.
    task: "classification" predicts the majority vote, "regression" the mean. None classifies too,
        but raises ValueError if the labels look continuous, or include variants of one class.
    weights: "uniform" counts all votes equally, "distance" weights each by 1 / distance.
    scale: standardize each feature (z-score), so that its unit does not matter.

    >>> KNN(k=3).fit([[1], [2], [3], [9]], ["cat", "dog", "dog", "cat"]).predict([[0]])
    ['dog']
    """

    def __init__(
        self,
        k: int = 3,
        *,
        task: Literal[None, "classification", "regression"] = None,
        weights: Literal["uniform", "distance"] = "uniform",
        scale: bool = False,
    ) -> None:
        self._fitted_state: Optional[FittedState] = None
        self.k = k
        self.task = validate_choice(task, "task", [None, "classification", "regression"])
        self.weights = validate_choice(weights, "weights", ["uniform", "distance"])
        self.scale = validate_choice(scale, "scale", [False, True])

    def fit(self, X: Iterable[Row], y: Iterable[Label]) -> "KNN":
        """Store a copy of the training rows X and their labels y, and return the model.

        >>> KNN(k=1).fit([[0, 0], [5, 5]], ["low", "high"]).predict([[4, 6]])
        ['high']
        """
        points = validate_points(X, "X")
        labels = validate_labels(y, len(points), self.task)
        validate_k(self.k, len(points))
        classes = [] if self.task == "regression" else sort_classes(labels)
        check_label_hashes(classes)
        if self.task is None:
            check_labels_are_discrete(classes)
            check_label_variants(classes)
        scaling = None
        if self.scale:
            scaling = compute_scaling(points)
            for row_index, point in enumerate(points):  # A second list would double the memory.
                points[row_index] = standardize_point(point, scaling)
        block_index = build_block_index(points)
        if block_index:
            points = block_index.points  # Reuse the block index's copies, and free the originals.
        # Only this line mutates the model, so `fit` is atomic.
        self._fitted_state = FittedState(points, labels, classes, scaling, block_index)
        return self

    def predict(self, X: Iterable[Row]) -> list[Label]:
        """Return a list with a label for each row of X, or with a float under regression.

        X is 2-D, even for one point: [[5, 5]]. Each row must have the same features, in the same
        units, as the training rows.

        >>> KNN(k=2, task="regression").fit([[1], [2], [9]], [10, 20, 90]).predict([[0], [8]])
        [15.0, 55.0]
        """
        training, k = self._get_fitted_state()
        predictions = []
        for query in prepare_queries(X, training):
            # Step 1: `measure` how far the training rows are from the query.
            measured = measure(training, query, k)
            # Step 2: `pick` the k nearest of the rows that were measured.
            nearest_pairs = pick(measured, k)
            # Step 3: let `self._vote` turn the nearest rows into a prediction, and append it.
            predictions.append(self._vote(training, nearest_pairs, k))
        return predictions

    def _vote(self, training: FittedState, found: Pairs, k: int) -> Label:
        """Return one prediction from `found`, the (distance, row index) pairs from `pick`."""
        labels, votes, distances = self._collect_votes(training, found, k)
        if self.task == "regression":
            return mean(labels, votes)
        return majority(labels, votes, distances)

    def _collect_votes(
        self, training: FittedState, nearest_pairs: Pairs, k: int
    ) -> tuple[list[Label], list[float], list[float]]:
        """Return the labels, the votes and the distances of the nearest rows."""
        y = training.labels
        labels = [y[row_index] for _, row_index in nearest_pairs]
        distances = [d for d, _ in nearest_pairs]
        votes = share_votes(distances, k)
        if self.weights == "distance":
            votes = weigh_by_distance(votes, distances)
        return labels, votes, distances

    # The lesson ends here. Below are the other methods, scores, standardization and validation.

    def predict_proba(self, X: Iterable[Row]) -> list[dict[Label, float]]:
        """Return {label: probability} for each row of X: every training label's share of the vote.

        >>> KNN(k=2).fit([[1], [2], [9]], ["a", "b", "c"]).predict_proba([[0]])
        [{'a': 0.5, 'b': 0.5, 'c': 0.0}]
        """
        if self.task == "regression":
            raise ValueError('predict_proba is undefined for task="regression": call predict')
        training, k = self._get_fitted_state()
        probabilities = []
        for query in prepare_queries(X, training):
            nearest_pairs = pick(measure(training, query, k), k)
            labels, votes, _ = self._collect_votes(training, nearest_pairs, k)
            vote_sum = sum(votes)
            # Divide last: uniform votes sum exactly, so tied labels get equal probabilities.
            totals = tally(labels, votes)
            probabilities.append(
                {label: totals.get(label, 0) / vote_sum for label in training.classes}
            )
        return probabilities

    def neighbors(self, point: Row) -> "list[Neighbor]":
        """Return the rows that vote on one point, nearest first. Their weights sum to 1.

        >>> KNN(k=2).fit([[1], [2], [9]], ["a", "b", "c"]).neighbors([0])[1]
        Neighbor(distance=2.0, row=1, label='b', weight=0.5)
        """
        training, k = self._get_fitted_state()
        query = prepare_query(point, "point", training)
        nearest_pairs = pick(measure(training, query, k), k)
        labels, votes, _ = self._collect_votes(training, nearest_pairs, k)
        vote_sum = sum(votes)
        return [
            Neighbor(d, row_index, label, vote / vote_sum)
            for (d, row_index), label, vote in zip(nearest_pairs, labels, votes)
        ]

    def score(self, X: Iterable[Row], y: Iterable[Label]) -> float:
        """Return the accuracy of the predictions for X against y, or R^2 under regression.

        >>> KNN(k=1).fit([[0], [9]], ["a", "b"]).score([[1], [2]], ["a", "b"])
        0.5
        """
        # `predict` reads the fitted state again. If another thread refits between these two lines,
        # the score is entirely the new model's, but y is validated against the old classes.
        training, _ = self._get_fitted_state()
        predictions = self.predict(X)
        labels = validate_labels(y, len(predictions), self.task)
        if self.task is None:
            check_test_classes(sort_classes(labels), training.classes)
        return self._compute_score(predictions, labels)

    def leave_one_out(self, ks: Iterable[int]) -> dict[int, float]:
        """Return {k: score} by leave-one-out cross-validation on the training set.

        Each row is predicted from all the others, its duplicates included. With scale=True, the
        mean and standard deviation remain those of all the rows.

        >>> KNN(k=1).fit([[0], [1], [5], [6]], ["a", "a", "b", "b"]).leave_one_out([1, 3])
        {1: 1.0, 3: 0.0}
        """
        training, _ = self._get_fitted_state()
        labels = training.labels
        ks = [
            validate_k(k, len(labels) - 1)
            for k in get_ordered_iterator(ks, "ks", "k values, such as the list [1, 3]")
        ]
        prediction_cache = {}  # {(point, label): {k: prediction}}
        # This fast path bypasses `mean`, so like the index it is off when USE_BLOCKS is False.
        if self.task == "regression" and training.block_index:
            prediction_cache = predict_duplicates(training, ks)
        predictions = []
        for row_index, example in enumerate(zip(training.points, labels)):
            if example not in prediction_cache:
                prediction_cache[example] = self._predict_held_out(training, row_index, ks)
            predictions.append(prediction_cache[example])
        return {
            k: self._compute_score([prediction_by_k[k] for prediction_by_k in predictions], labels)
            for k in ks
        }

    def _predict_held_out(
        self, training: FittedState, row_index: int, ks: list[int]
    ) -> dict[int, Label]:
        """Return {k: prediction} for one training row, from a single search of the other rows."""
        # Search for one extra neighbor, because the row finds itself.
        measured = measure(training, training.points[row_index], max(ks, default=0) + 1)
        nearest_pairs = [pair for pair in measured if pair[1] != row_index]
        predictions = {}
        are_equidistant = False
        for k in sorted(ks, reverse=True):
            # Equidistant neighbors all tie for a smaller k too, so their prediction is reused.
            # This fast path requires the index, so that USE_BLOCKS = False disables it too.
            if not (are_equidistant and training.block_index):
                nearest_pairs = pick(nearest_pairs, k)  # A subset of the neighbors for a larger k.
                prediction = self._vote(training, nearest_pairs, k)
                are_equidistant = nearest_pairs[0][0] == nearest_pairs[-1][0]
            predictions[k] = prediction
        return predictions

    def _compute_score(self, predictions: list[Label], labels: Sequence[Label]) -> float:
        """Return R^2 under regression, and otherwise the accuracy."""
        if self.task == "regression":
            return compute_r_squared(predictions, labels)
        return sum(1 for y_pred, y in zip(predictions, labels) if y_pred == y) / len(labels)

    def _get_fitted_state(self) -> tuple[FittedState, int]:
        """Return the fitted state and k.

        For thread safety, each result is computed from one read of these: if another thread refits
        the model, the computation finishes with the state that it started with.
        """
        training = self._fitted_state
        if not training:
            raise ValueError("this KNN is not fitted: call fit(X, y) first")
        # k may have been assigned while another thread was refitting on fewer rows.
        return training, validate_k(self.k, len(training.labels))

    def __setattr__(self, name: str, value: Any) -> None:
        """Validate each assignment to k, and make the other parameters read-only."""
        if name == "k":
            value = validate_k(
                value, len(self._fitted_state.labels) if self._fitted_state else None
            )
        if name in ("task", "weights", "scale") and hasattr(self, name):
            raise AttributeError(name + " is read-only: create a new KNN to change it")
        object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"KNN(k={self.k}, task={self.task!r}, weights={self.weights!r}, scale={self.scale})"


Neighbor = namedtuple("Neighbor", "distance row label weight")  # `row` is an index into X.


def predict_duplicates(
    training: FittedState, ks: list[int]
) -> dict[tuple[Point, float], dict[int, float]]:
    """Return {(point, target): {k: prediction}} for the points that occur more than max(ks) times.

    When such a row is held out, its duplicates tie at distance 0 and share all the votes, so the
    prediction is the mean of their targets. Calling `mean` for each row would take quadratic time.
    """
    targets_by_point: dict[Point, list[float]] = {}
    for point, target in zip(training.points, training.labels):
        targets_by_point.setdefault(point, []).append(target)
    predictions = {}
    for point, targets in targets_by_point.items():
        if len(targets) > max(ks, default=1):
            total = sum(targets)
            for target in targets:
                predictions[point, target] = dict.fromkeys(
                    ks, (total - target) / (len(targets) - 1)
                )
    return predictions


def compute_r_squared(predictions: list[float], targets: Sequence[float]) -> float:
    """Return R^2: 1 for exact predictions, 0 for predicting the mean, and negative if worse."""
    _, stdev = compute_mean_and_stdev(targets)
    if stdev == 0:
        raise ValueError(
            f"y is constant ({targets[0]}), so R^2 is undefined: pass distinct targets"
        )
    residuals = [target - prediction for prediction, target in zip(predictions, targets)]
    ratio = compute_root_mean_square(residuals) / stdev
    return 1 - ratio * ratio


def compute_scaling(points: list[Point]) -> list[tuple[float, float]]:
    """Return each feature's mean and standard deviation."""
    # MicroPython cannot zip(*points) beyond 65,535 rows.
    return [compute_mean_and_stdev([point[i] for point in points]) for i in range(len(points[0]))]


def standardize_point(point: Point, scaling: list[tuple[float, float]]) -> Point:
    """Subtract each feature's mean, and divide by its standard deviation unless that is 0."""
    return tuple([(x - center) / (stdev or 1) for x, (center, stdev) in zip(point, scaling)])


# A standard deviation counts as 0 if rounding alone can explain it, as in (i + 1) * 0.1 - i * 0.1.
RELATIVE_NOISE = 1e-12  # The error that earlier arithmetic may have left in the values.
MAX_NOISE = 1e-9  # An absolute cap on it, so that a small spread around a large mean is not noise.
FLOAT_RESOLUTION = 5e-16  # The relative rounding error of the values themselves.


def compute_mean_and_stdev(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean and the population standard deviation, which is 0 if it is rounding noise."""
    values = sort_ascending(values)  # This makes the sums independent of row order.
    # Summing offsets keeps a constant's mean exact: 0.1 + 0.1 + 0.1 is not 0.3, but 0 + 0 + 0 is 0.
    center = values[0] + sum(value - values[0] for value in values) / len(values)
    stdev = compute_root_mean_square([value - center for value in values])
    noise = min(RELATIVE_NOISE * abs(center), MAX_NOISE) + FLOAT_RESOLUTION * abs(center)
    # Single precision has no threshold: there, timestamps may differ only in their last digits.
    return center, stdev if stdev > noise or IS_SINGLE_PRECISION else 0.0


def compute_root_mean_square(values: list[float]) -> float:
    return sqrt(sum(value * value for value in values) / len(values))


def prepare_queries(X: Iterable[Row], training: FittedState) -> Iterable[Point]:
    """Yield the rows as queries, lazily, so that X need not fit in memory."""
    for row_index, row in enumerate(get_ordered_iterator(X, "X", "rows")):
        yield prepare_query(row, f"X[{row_index}]", training)


def prepare_query(row: Row, input_name: str, training: FittedState) -> Point:
    """Validate a row, and standardize it if the training rows were."""
    query = validate_point(row, input_name, len(training.points[0]))
    if training.scaling:  # A standardized outlier can exceed MAX_MAGNITUDE, so validate again.
        return validate_numbers(standardize_point(query, training.scaling), "scaled " + input_name)
    return query


def validate_labels(y: Iterable[Label], row_count: int, task: Optional[str]) -> tuple[Label, ...]:
    """Return one label for each row: a float under regression, and otherwise a hashable value."""
    shape_hint = "y must be 1-D: flatten it, or fit one model for each target."
    y = get_ordered_iterator(y, "y", "labels", dataframe_hint=shape_hint)
    labels = tuple(map(convert_arrow_scalar, y))
    if len(labels) != row_count or not labels:
        raise ValueError(
            f"X has {row_count} rows, y has {len(labels)}: expected equal lengths of at least 1"
        )
    if task == "regression":
        return validate_numbers(labels, "y", shape_hint, category_hint="")
    valid_labels = set()  # The set rejects an unhashable label, and skips a repeated one.
    for row_index, label in enumerate(labels):
        try:
            if label in valid_labels:
                continue
            if is_one_column_record(label):
                raise TypeError  # The handler below adds the message.
            value = unwrap_label(label)
            # <NA> is pandas' missing value, which raises if compared. Only NaN differs from itself.
            if value is None or repr(value) == "<NA>" or value == "" or value != value:
                raise ValueError(
                    f"y[{row_index}] is {truncate_repr(label)}: the label is missing."
                    " Label the row, or drop it."
                )
            valid_labels.add(label)
        except (TypeError, RuntimeError):
            # A list is unhashable. Comparing a row of a tensor raises too.
            raise TypeError(
                f"y[{row_index}] is {truncate_repr(label)}:"
                f" expected a hashable scalar, such as row[0] of a one-column row. {shape_hint}"
            ) from None
    return labels


def sort_classes(labels: Iterable[Label]) -> list[Label]:
    """Return the distinct labels sorted, or ordered by repr if they are not comparable."""
    classes = list(set(labels))
    # Skip this on MicroPython: its sort can be quadratic, and its dicts do not preserve order.
    if not IS_MICROPYTHON:
        classes.sort(key=repr)
    try:
        return sort_ascending(classes)
    except TypeError:
        return classes


def check_label_hashes(classes: list[Label]) -> None:
    """Reject labels that compare equal but hash differently, as a PyTorch tensor's elements do.

    They are distinct dict keys, so `tally` could not sum their votes.
    """
    # Compare only labels with the same repr, because == between unrelated types can raise.
    label_by_repr: dict[str, Label] = {}
    for label in classes:
        other = label_by_repr.setdefault(repr(label), label)
        if other is not label and other == label:
            raise TypeError(
                f"y has equal labels ({truncate_repr(label)}) with different hashes:"
                " pass plain labels, as with y.tolist() for a tensor"
            )


MIN_CONTINUOUS_SPAN = 40  # Integers that spread this widely, as ages do, look continuous.
# So do more than MAX_OFFSET_CLASS_COUNT distinct integers that all exceed MAX_FIRST_CLASS_CODE.
MAX_OFFSET_CLASS_COUNT = 12
MAX_FIRST_CLASS_CODE = 2


def check_labels_are_discrete(classes: list[Label]) -> None:
    """Reject mostly numeric labels that look like a continuous target rather than class codes."""
    values = map(unwrap_label, classes)
    numbers = [number for number in map(parse_finite_number, values) if number is not None]
    if len(numbers) > len(classes) / 2:
        minimum = min(numbers)
        span = max(numbers) - minimum
        are_contiguous_codes = minimum in (0, 1) and span < len(numbers)
        if (
            any(number % 1 for number in numbers)  # One has a fractional part.
            or (span >= MIN_CONTINUOUS_SPAN and not are_contiguous_codes)
            or (len(numbers) > MAX_OFFSET_CLASS_COUNT and minimum > MAX_FIRST_CLASS_CODE)
        ):
            raise ValueError(
                f'y looks continuous ({truncate_repr(classes)}): pass task="regression"'
                ' with a 1-D y, or task="classification" if these are classes'
            )


def check_label_variants(classes: list[Label]) -> None:
    """Reject two labels that differ only in case or outer whitespace, or parse as one number."""
    label_by_key: dict[object, Label] = {}
    for label in classes:
        value = unwrap_label(label)
        for key in (str(value).strip().lower(), parse_finite_number(value)):
            other = label_by_key.setdefault(key, label)
            if key is not None and other != label:
                raise ValueError(
                    f"the labels {truncate_repr(other)} and {truncate_repr(label)} look like"
                    " variants of one class: use one spelling and type in every y,"
                    ' or pass task="classification" if they are distinct'
                )


def check_test_classes(test_classes: list[Label], training_classes: list[Label]) -> None:
    """Reject a y in `score` whose labels are encoded differently from the training labels."""
    check_label_hashes(test_classes)
    check_label_variants(training_classes + test_classes)
    if set(training_classes).isdisjoint(test_classes):
        raise ValueError(
            f"y has the labels {truncate_repr(test_classes)}, but the training set has only"
            f" {truncate_repr(training_classes)}: use the same labels,"
            ' or pass task="classification" if these are new classes'
        )


def is_one_column_record(label: Label) -> bool:
    """Return whether the label is a database record, such as a sqlite3.Row, with one column.

    A y of these is 2-D, and their repr may be an address, which would make tie-breaking arbitrary.
    """
    try:
        return (
            callable(getattr(type(label), "keys", None))  # A method, not a field named `keys`.
            and not isinstance(label, str)  # A string enum may have such a method too.
            and len(label) == 1
        )
    except TypeError:  # The label has no length.
        return False


def convert_arrow_scalar(value: Any) -> Any:
    """Return a pyarrow scalar as a Python value, and any other value unchanged.

    Scalars from different dictionary chunks compare unequal, and a null scalar is not None.
    """
    return value.as_py() if hasattr(type(value), "as_py") else value


def unwrap_label(label: Label) -> Label:
    """Return the value in a one-element sequence, for validation, or else the label itself."""
    if type(label) in BUILTIN_TYPES:
        return label
    if isinstance(label, Sequence) and not isinstance(label, (str, bytes)) and len(label) == 1:
        return convert_arrow_scalar(label[0])  # A one-column SQL query returns such sequences.
    return label


def parse_finite_number(value: Any) -> Optional[float]:
    """Return the finite number that a value such as 2.5 or "2.5" represents, or None."""
    number = parse_number(value)
    return number if number is not None and abs(number) < inf else None


def validate_choice(value: Any, input_name: str, choices: list[Any]) -> Any:
    """Return the value. It must be one of `choices`."""
    if value not in choices:
        raise ValueError(f"{input_name} is {truncate_repr(value)}: expected one of {choices}")
    return value
