"""Failures that lie outside any schema."""

from collections.abc import Iterable


class Failure(Exception):
    """A job cannot be done as asked. The message is meant for the user."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message about a misspelt word, or nothing."""
    from difflib import get_close_matches

    matches = get_close_matches(word, list(choices), n=1)
    return f" Did you mean {matches[0]!r}?" if matches else ""
