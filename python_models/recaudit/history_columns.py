"""The columns of the rows that a user's model is given, as a class or through an export."""

from collections.abc import Callable, Sequence


def history_columns(segments: Sequence[str], value: str | None, text: Callable[[str], str] = str) -> str:
    """A select list on `splits`. `text` makes a column of text safe for its file."""
    named = ['"' + name.replace('"', '""') + '"' for name in segments]
    columns = [f"{text(column)} as {column}" for column in ("user_id", "item_id")] + ["occurred_at"]
    columns += [f"{text(f'segments[{place}]')} as {name}" for place, name in enumerate(named, 1)]
    return ", ".join(columns + ["value"] * bool(value))
