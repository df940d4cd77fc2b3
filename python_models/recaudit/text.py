"""Users' text, made safe to show."""

import re

from recaudit.project import macros

_UNPRINTABLE: re.Pattern[str] = re.compile(macros.unprintable())


def printable(text: str) -> str:
    """One line, on which whatever a terminal would obey is spelled as in a Python string."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text).encode(errors="backslashreplace").decode()
