"""Assertions for interpreters that have no unittest."""


def assert_equal(actual, expected):
    assert actual == expected, (actual, expected)


def assert_within_one_percent(actual, expected):
    assert abs(actual - expected) <= abs(expected) / 100, (actual, expected)


def assert_raises(error_type, prefix, function, *args, hint=""):
    """The call must raise `error_type`, with a message that starts with `prefix` and has `hint`."""
    try:
        function(*args)
    except error_type as error:
        assert_equal(str(error)[: len(prefix)], prefix)
        assert hint in str(error), (hint, str(error))
    else:
        raise AssertionError("no error was raised: expected " + prefix)
