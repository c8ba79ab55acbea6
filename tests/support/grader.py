"""The grader behind test_lesson.py: evaluate a call, compare its result, and describe a failure."""

import math
import os
import sys
import traceback
from bdb import BdbQuit
from contextlib import contextmanager
from numbers import Real
from textwrap import shorten

from knn import distance, model, neighbors

__unittest = True  # unittest omits this module's frames from a traceback.

PACKAGE_DIRECTORY = os.path.dirname(model.__file__) + os.sep
MAX_TRACE_EVENT_COUNT = 100_000  # A correct solution causes a few hundred.

# {function name: (index, parameter name) of the list argument that its caller reuses}
READ_ONLY_ARGUMENTS = {
    "scan": (0, "points"),
    "tally": (0, "labels"),
    "share_votes": (0, "distances"),
    "weigh_by_distance": (1, "distances"),
}


def is_close(actual, expected):
    """Return whether `actual` has the expected type and value, apart from rounding error."""
    if isinstance(expected, Real):
        return isinstance(actual, Real) and math.isclose(actual, expected, rel_tol=1e-12)
    if not isinstance(actual, type(expected)):
        return False
    if isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(
            is_close(actual[key], expected[key]) for key in expected
        )
    if isinstance(expected, (list, tuple)):
        return len(actual) == len(expected) and all(map(is_close, actual, expected))
    return actual == expected


def is_permutation(actual, expected):
    """Return whether `actual` has the expected pairs, in any order."""
    if not isinstance(actual, list) or len(actual) != len(expected):
        return False
    return all(any(is_close(pair, expected_pair) for pair in actual) for expected_pair in expected)


def is_sorted_permutation(actual, expected):
    """Return whether `actual` has the expected pairs, sorted by distance with ties in any order."""
    if not is_permutation(actual, expected):
        return False
    distances = [d for d, _ in actual]
    return distances == sorted(distances)


def is_proportional(actual, expected):
    """Return whether `actual` is the expected votes multiplied by a positive number."""
    if not isinstance(actual, list) or not all(isinstance(vote, Real) for vote in actual):
        return False
    factor = sum(actual) / sum(expected)
    return factor > 0 and is_close(actual, [vote * factor for vote in expected])


def is_debugger_monitoring():
    """From Python 3.12, a debugger may use sys.monitoring, which sys.gettrace() does not show."""
    return hasattr(sys, "monitoring") and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID)


@contextmanager
def limit_trace_events():
    """Raise TimeoutError from an infinite loop in the package, unless a debugger is active.

    A trace function counts events. A thread has only one trace function, and a debugger needs
    it, so counting is disabled when a debugger starts, whether before or during the call.
    """
    event_count = 0

    def count_event(frame, event, arg):
        nonlocal event_count
        if is_debugger_monitoring():
            sys.settrace(None)
            return None
        if not frame.f_code.co_filename.startswith(PACKAGE_DIRECTORY):
            return None  # Importing a large library would exceed the limit.
        event_count += 1
        if event_count > MAX_TRACE_EVENT_COUNT:
            raise TimeoutError(f"probable infinite loop: over {MAX_TRACE_EVENT_COUNT} trace events")
        return count_event

    if not sys.gettrace() and not is_debugger_monitoring():
        sys.settrace(count_event)
    try:
        yield
    finally:
        if sys.gettrace() is count_event:
            sys.settrace(None)


class MutationError(Exception):
    """A function mutated a list that its caller reuses."""


def forbid_mutation(function, argument_index, parameter_name):
    """Wrap the function, so that it raises MutationError if it mutates the given argument."""

    def call_guarded_function(*args, **kwargs):
        argument = args[argument_index]
        original = argument.copy()
        result = function(*args, **kwargs)
        if argument != original:
            raise MutationError(
                f"mutated {parameter_name} to {shorten_repr(argument)},"
                " but its caller reuses that list: leave it unchanged,"
                f" or begin with {parameter_name} = {parameter_name}.copy()"
            )
        return result

    return call_guarded_function


def evaluate_call(call):
    """Return the value of the call's source. A statement may precede it: "model = ...; model.k"."""
    namespace = {**vars(model), **vars(neighbors), **vars(distance)}
    for function_name, parameter in READ_ONLY_ARGUMENTS.items():
        namespace[function_name] = forbid_mutation(namespace[function_name], *parameter)
    setup, _, expression = call.rpartition("; ")
    with limit_trace_events():
        exec(setup, namespace)
        return eval(expression, namespace)


def grade_call(call, expected, hint, comparator):
    """Evaluate the call. Return a message that describes its failure, or None if it is correct."""
    try:
        actual = evaluate_call(call)
    except (BdbQuit, SystemExit):  # Quitting the debugger raises one of these.
        return f"{call} was stopped before it returned, so it is not graded"
    except MutationError as error:
        return f"{call} {error}"
    except Exception as error:
        outcome = f"raised {shorten_repr(error)} at {get_error_location(error)}"
    else:
        if comparator(actual, expected):
            return None
        outcome = f"returned {shorten_repr(actual)}"
    alternative = " or the same proportions" if comparator is is_proportional else ""
    return f"{call} {outcome}, expected {expected!r}{alternative}: {hint}"


def get_error_location(error):
    """Return the line and file of the traceback's outermost frame in the package."""
    frames = traceback.extract_tb(error.__traceback__)
    package_frames = (frame for frame in frames if frame.filename.startswith(PACKAGE_DIRECTORY))
    frame = next(package_frames, frames[-1])
    return f"line {frame.lineno} of {os.path.basename(frame.filename)}"


def shorten_repr(value):
    return shorten(repr(value), 200)
