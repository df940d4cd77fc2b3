"""Users' text, made safe to show."""

import re

# Control codes, line breaks, and the marks that turn the direction of writing.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, on which each such character is spelled as in a Python string."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
