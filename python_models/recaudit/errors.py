"""The error that users are meant to read."""

from recaudit.project import macros
from recaudit.text import printable


class Error(Exception):
    """Its message names the cause and the fix. It holds no credential, and nothing that a terminal would obey."""

    def __init__(self, message: str) -> None:
        super().__init__(safe_lines(message))


def safe_lines(text: str) -> str:
    return "\n".join(map(printable, macros.without_secrets(text).split("\n")))
