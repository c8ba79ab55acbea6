"""Sample student solutions, as the source of function bodies."""

# Two solutions for each function. The second exercises the permitted mutations, if any.
CORRECT_SOLUTIONS = {
    "distance": [
        "return math.dist(a, b)",
        "return sum((a[i] - b[i]) ** 2 for i in range(len(a))) ** 0.5",
    ],
    "scan": [
        "return sorted((distance(query, points[i]), i) for i in range(len(points)))",
        "points = points.copy()\n"
        "return [(distance(a=points.pop(), b=query), len(points)) for _ in range(len(points))]",
    ],
    "pick": [
        "measured.sort(key=lambda pair: (pair[0], -pair[1]))\n"
        "d = measured[k - 1][0]\n"
        "return [pair for pair in measured if pair[0] - d <= tie_margin(d)]",
        "heapify(measured)\n"
        "selected = [heappop(measured) for _ in range(k)]\n"
        "d = selected[-1][0]\n"
        "while measured and measured[0][0] <= d + tie_margin(d):\n"
        "    selected.append(heappop(measured))\n"
        "measured.clear()\n"
        "return selected",
    ],
    "tally": [
        "return {a: sum(v for b, v in zip(labels, votes) if a == b) for a in set(labels)}",
        "from collections import Counter\n"
        "totals = Counter()\n"
        "for label in labels:\n"
        "    totals[label] += votes.pop(0)\n"
        "return totals",
    ],
    "majority": [
        "totals = tally(labels, votes)\n"
        "max_total = max(totals.values())\n"
        "leaders = [label for label in totals if totals[label] >= max_total * (1 - ROUNDING)]\n"
        "return break_tie(leaders, labels, distances) if leaders[1:] else leaders[0]",
        "totals = tally(labels, votes)\n"
        "max_total = max(totals.values())\n"
        "cutoff = max_total - ROUNDING * max_total\n"
        "leaders = {label for label in totals if totals[label] >= cutoff}\n"
        "prediction = break_tie(leaders, labels, distances)\n"
        "del labels[:], votes[:], distances[:]\n"
        "return prediction",
    ],
    "mean": [
        "return sum(label * (vote / sum(votes)) for label, vote in zip(labels, votes))",
        "total = sum(votes)\n"
        "return sum(labels.pop() * votes.pop() for _ in range(len(votes))) / total",
    ],
    "break_tie": [
        "first = {label: distances[labels.index(label)] for label in leaders}\n"
        "d = min(first.values())\n"
        "return sorted((a for a in first if first[a] - d <= tie_margin(d)), key=repr)[0]",
        "rows = [(distances.pop(), labels.pop()) for _ in range(len(labels))]\n"
        "min_distance = min(d for d, label in rows if label in leaders)\n"
        "tied = {label for d, label in rows if d <= min_distance + tie_margin(min_distance)}\n"
        "return min(tied.intersection(leaders), key=repr)",
    ],
    "share_votes": [
        "d = distances[k - 1]\n"
        "tied = [abs(other - d) <= tie_margin(d) for other in distances]\n"
        "return [(k - tied.count(False)) / sum(tied) if is_tied else 1 for is_tied in tied]",
        "from fractions import Fraction\n"
        "distances.sort()  # The list is already sorted, so this is no mutation.\n"
        "d = distances[k - 1]\n"
        "votes = [1 for other in distances if d - other > tie_margin(d)]\n"
        "tied_count = len(distances) - len(votes)\n"
        "return votes + [Fraction(k - len(votes), tied_count)] * tied_count",
    ],
    "weigh_by_distance": [
        "if 0 in distances:\n"
        "    return [vote * (d == 0) for vote, d in zip(votes, distances)]\n"
        "return [vote / d for vote, d in zip(votes, distances)]",
        "at_zero = distances[0] == 0\n"
        "for i, d in enumerate(distances):\n"
        "    votes[i] *= (d == 0) if at_zero else 1 / d\n"
        "return votes",
    ],
    "KNN.predict": [
        "training, k = self._get_fitted_state()\n"
        "queries = prepare_queries(X, training)\n"
        "return [self._vote(training, pick(measure(training, q, k), k), k) for q in queries]",
        "training, k = self._get_fitted_state()\n"
        "selected = [pick(measure(training, q, k), k) for q in prepare_queries(X, training)]\n"
        "return [self._vote(training, selected.pop(0), k) for _ in range(len(selected))]",
    ],
}


def inject_bug(name, old, new):
    """Return the function's first correct solution, with `old` replaced by `new`."""
    assert old in CORRECT_SOLUTIONS[name][0]
    return CORRECT_SOLUTIONS[name][0].replace(old, new)


def add_global_state(name, body):
    """Return the body, with a list `history` that persists between calls, as a global would."""
    return f"history = vars({name}).setdefault('history', [])\n{body}"


def accumulate_results(name, state_holder):
    """Return the function's first correct solution, changed to include its earlier results."""
    return add_global_state(
        state_holder, inject_bug(name, "return [", "history += [") + "\nreturn history"
    )


MANHATTAN_SOLUTION = "return sum(abs(x - y) for x, y in zip(a, b))"
INCORRECT_SOLUTIONS = {
    "distance": [
        MANHATTAN_SOLUTION,
        "return sum((x - y) ** 2 for x, y in zip(a, b))",
        "return math.dist(a[:3], b[:3])",
        "return round(math.dist(a, b), 10)",
        "total = 0\n"
        "for x, y in zip(a, b):\n"
        "    if not x - y:\n"
        "        break\n"
        "    total += (x - y) ** 2\n"
        "return total**0.5",
        add_global_state(
            "distance", "history.append(math.dist(a, b))\nreturn math.hypot(*history)"
        ),
    ],
    "scan": [
        "return [(distance(point, query), points.index(point)) for point in points]",
        "return [(row_index, distance(point, query)) for row_index, point in enumerate(points)]",
        "return ((distance(point, query), row_index) for row_index, point in enumerate(points))",
        inject_bug("scan", "distance(", "math.dist("),
        inject_bug("scan", "len(points))", "len(points)) if distance(query, points[i])"),
        add_global_state(
            "scan", "history += points\npoints = history\n" + CORRECT_SOLUTIONS["scan"][0]
        ),
    ],
    "pick": [
        "return sorted(measured)[:k]",
        "return [pair for pair in sorted(measured) if pair[0] <= sorted(measured)[k - 1][0]]",
        "selected = sorted(measured)[:k]\n"
        "for pair in sorted(measured)[k:]:\n"
        "    if pair[0] <= selected[-1][0] + tie_margin(selected[-1][0]):\n"
        "        selected.append(pair)\n"
        "return selected",
        inject_bug("pick", "<=", "<"),
        "heapify(measured)\n"
        "selected = [heappop(measured) for _ in range(k)]\n"
        "d = selected[-1][0]\n"
        "for pair in measured:  # A heap is not sorted.\n"
        "    if pair[0] > d + tie_margin(d):\n"
        "        break\n"
        "    selected.append(pair)\n"
        "return sorted(selected)",
        inject_bug("pick", "tie_margin(d)", "1e-9"),
        inject_bug("pick", "tie_margin(d)", "1e-12"),
        inject_bug("pick", "tie_margin(d)", "1e-12 * d"),
        inject_bug("pick", "measured[k - 1][0]", "sorted({d for d, _ in measured})[k - 1]"),
        inject_bug("pick", "if pair[0] - d", "if not d or pair[0] - d"),
        add_global_state(
            "pick", "history += measured\nmeasured = history\n" + CORRECT_SOLUTIONS["pick"][0]
        ),
    ],
    "tally": [
        "return {label: labels.count(label) for label in labels}",
        inject_bug("tally", "sum(v for", "sum(round(v, 2) for"),
        inject_bug("tally", "a == b", "a is b"),
        inject_bug("tally", "set(labels)", "set(labels) if a"),
        add_global_state(
            "tally", "history += labels\n" + inject_bug("tally", "set(labels)", "history")
        ),
    ],
    "majority": [
        "totals = tally(labels, votes)\nreturn max(totals, key=totals.get)",
        "totals = tally(labels, votes)\n"
        "return min(zip(distances, labels), key=lambda p: (-totals[p[1]], p[0], str(p[1])))[1]",
        inject_bug("majority", "break_tie(leaders", "break_tie(set(labels)"),
        inject_bug("majority", "break_tie(leaders", "break_tie(leaders[:2]"),
        inject_bug("majority", "if leaders[1:]", "if len(leaders) == 2"),
        inject_bug("majority", "if leaders[1:]", "if leaders[2:]"),
        inject_bug("majority", "(leaders, labels", "(leaders, list(totals)"),
        inject_bug("majority", " * (1 - ROUNDING)", " - ROUNDING"),
        inject_bug(
            "majority",
            "max_total = max(totals.values())",
            "max_total = first = totals[labels[0]]\n"
            "for total in totals.values():\n"
            "    if total > first:\n"
            "        max_total = total",
        ),
        "if not distances[0]:\n    return labels[0]\n" + CORRECT_SOLUTIONS["majority"][0],
        inject_bug(
            "majority", "totals.values()", "totals[a] for a in totals if a or len(totals) == 1"
        ),
        add_global_state(
            "majority",
            inject_bug(
                "majority",
                "max_total = max(totals.values())",
                "history += totals.values()\nmax_total = max(history)",
            ),
        ),
    ],
    "mean": [
        "return sum(labels) / len(labels)",
        inject_bug("mean", "sum(votes)", "len(votes)"),
        "rows = [a for a, vote in zip(labels, votes) for _ in range(int(vote))]\n"
        "return sum(rows) / len(rows)",
        "votes = [vote if a else 0 for a, vote in zip(labels, votes)]\n"
        + CORRECT_SOLUTIONS["mean"][0],
        CORRECT_SOLUTIONS["mean"][0] + " or None",
        add_global_state(
            "mean", "history += votes\n" + inject_bug("mean", "sum(votes)", "sum(history)")
        ),
    ],
    "break_tie": [
        "return next(label for label in labels if label in leaders)",
        inject_bug("break_tie", "key=repr", "key=str"),
        inject_bug("break_tie", "in leaders", "in labels"),
        inject_bug("break_tie", "tie_margin(d)", "tie_margin(distances[0])"),
        inject_bug("break_tie", "tie_margin(d)", "1e-12 * d"),
        inject_bug("break_tie", "if first[a]", "if a and first[a]"),
        inject_bug("break_tie", "min(first.values())", "min(999, *first.values())"),
        inject_bug("break_tie", "min(first.values())", "round(min(first.values()), 10)"),
        inject_bug(
            "break_tie",
            "return sorted((a for a in first if first[a] - d <= tie_margin(d)), key=repr)[0]",
            "tied = [a for a in labels if a in first and first[a] - d <= tie_margin(d)]\n"
            "best = tied[0]\n"
            "for a in tied:\n"
            "    if repr(a) < repr(tied[0]):\n"
            "        best = a\n"
            "return best",
        ),
        "min_distance = 0\n"
        "rows = [(d, a) for d, a in zip(distances, labels) if a in leaders]\n"
        "for d, _ in rows:\n"
        "    if not min_distance or d < min_distance:\n"
        "        min_distance = d\n"
        "cutoff = min_distance + tie_margin(min_distance)\n"
        "return min((a for d, a in rows if d <= cutoff), key=repr)",
        "first = {}\n"
        "for d, a in zip(distances, labels):\n"
        "    if a in leaders and not first.get(a):\n"
        "        first[a] = d\n" + CORRECT_SOLUTIONS["break_tie"][0].split("\n", 1)[1],
        add_global_state(
            "break_tie",
            inject_bug(
                "break_tie",
                "d = min(first.values())",
                "history += first.values()\nd = min(history)",
            ),
        ),
    ],
    "share_votes": [
        "return [1] * len(distances)",
        inject_bug("share_votes", "(k - tied.count(False))", "1"),
        inject_bug("share_votes", "abs(other - d) <= tie_margin(d)", "other >= d"),
        inject_bug("share_votes", "distances[k - 1]", "distances[-1]"),
        inject_bug("share_votes", "tie_margin(d)", "1e-12 * d"),
        inject_bug("share_votes", "[abs(other", "[not other or abs(other"),
        inject_bug("share_votes", "return [", "votes = [")
        + "\nreturn [round(v, 10) for v in votes]",
        "d = distances[k - 1]\n"
        "nearer_count = sum(other < d - tie_margin(d) for other in distances)\n"
        "tied_count = len(distances) - nearer_count\n"
        "return [4] * nearer_count + [4 * (k - nearer_count) // tied_count] * tied_count",
        inject_bug("share_votes", "tied.count(False)", "sum(other < d for other in distances)"),
        accumulate_results("share_votes", "share_votes"),
    ],
    "weigh_by_distance": [
        "return [1 / (d + 1e-9) for d in distances]",
        "return [vote / d for vote, d in zip(votes, distances)]",
        inject_bug("weigh_by_distance", "vote / d", "1 / d"),
        inject_bug("weigh_by_distance", "vote / d", "vote / max(d, 0.001)"),
        inject_bug("weigh_by_distance", "vote / d", "-vote / d"),
        inject_bug("weigh_by_distance", "vote / d", "round(vote / d, 2)"),
        inject_bug("weigh_by_distance", "0 in distances", "not any(distances)"),
        inject_bug("weigh_by_distance", "d == 0", "d is 0"),
        inject_bug("weigh_by_distance", "0 in distances", "0 in distances[:-1]"),
        add_global_state(
            "weigh_by_distance",
            "history += distances\n"
            + inject_bug("weigh_by_distance", "0 in distances", "0 in history"),
        ),
    ],
    "KNN.predict": [
        "return [self.neighbors(row)[0].label for row in X]",
        CORRECT_SOLUTIONS["KNN.predict"][0] + "[:1]",
        inject_bug("KNN.predict", "measure(training, q, k)", "scan(training.points, q)"),
        inject_bug("KNN.predict", "prepare_queries(X, training)", "X"),
        inject_bug("KNN.predict", "measure(training, q, k)", "measure(training, q, 3)"),
        inject_bug("KNN.predict", "k), k), k)", "k), k)[:k], k)"),
        inject_bug("KNN.predict", "return [", "return list(filter(None, [") + "))",
        accumulate_results("KNN.predict", "self"),
        accumulate_results("KNN.predict", "self").replace("history +=", "history[:] ="),
    ],
}

# (function, parameter, body): each returns the correct result, but mutates a list that is reused.
MUTATING_SOLUTIONS = [
    ("scan", "points", inject_bug("scan", "points[i]", "points.pop(0)")),
    (
        "tally",
        "labels",
        CORRECT_SOLUTIONS["tally"][1].replace("return", "labels.sort(key=repr)\nreturn"),
    ),
    ("tally", "labels", CORRECT_SOLUTIONS["tally"][1].replace("return", "labels.clear()\nreturn")),
    (
        "share_votes",
        "distances",
        inject_bug("share_votes", "return [", "distances[:] = [") + "\nreturn distances",
    ),
    (
        "weigh_by_distance",
        "distances",
        inject_bug(
            "weigh_by_distance",
            "    return [",
            "    distances[:] = [d > 0 for d in distances]\n    return [",
        ),
    ),
]

INFINITE_LOOPS = [
    "while True:\n    print(k)",
    "while k:\n    k += 1",
    "import json\nwhile json.dumps(k):\n    pass",
    "def generate_ones():\n    while k:\n        yield 1\nreturn list(generate_ones())",
]
