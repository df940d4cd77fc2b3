"""A table of text, laid out for a terminal, Markdown, LaTeX or a notebook. No cell can act as markup in any of them."""

import html
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import duckdb
from tabulate import tabulate

from recaudit.text import printable

LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    # After a row's end, LaTeX would read these two as its options.
    **{sign: f"{{{sign}}}" for sign in "[*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "†": r"\dag{}",
}


@dataclass(frozen=True)
class Sheet:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_number: Sequence[bool]
    note: str = ""

    @classmethod
    def of(cls, table: duckdb.DuckDBPyRelation) -> Sheet:
        rows = table.fetchall()
        numbers = [any(type(row[at]) in (int, float, Decimal) for row in rows) for at in range(len(table.columns))]
        return cls(table.columns, [[_cell(value) for value in row] for row in rows], numbers)

    def text(self, width: int) -> str:
        return _paragraphs(self._laid_out("simple", printable), textwrap.fill(printable(self.note), width))

    def markdown(self) -> str:
        return _paragraphs(self._laid_out("pipe", as_markdown), as_markdown(self.note))

    def latex(self) -> str:
        header, *rows = (
            " & ".join(as_latex(cell.strip()) for cell in row) + r" \\" for row in [self.header, *self.rows]
        )
        columns = "".join("r" if is_number else "l" for is_number in self.is_number)
        lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        return _paragraphs("\n".join([*lines, r"\end{tabular}"]), as_latex(self.note))

    def html(self) -> str:
        return self._laid_out("html", printable) + (f"<p>{html.escape(self.note)}</p>" if self.note else "")

    def _laid_out(self, style: str, escape: Callable[[str], str]) -> str:
        header, *rows = ([escape(cell) for cell in row] for row in [self.header, *self.rows])
        sides = ["right" if is_number else "left" for is_number in self.is_number] if rows else None
        return str(tabulate(rows, header, style, colalign=sides, disable_numparse=True, preserve_whitespace=True))


def as_markdown(text: str) -> str:
    # An underscore inside a word is no emphasis, and `://` would make a link.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))


def as_latex(text: str) -> str:
    return "".join(LATEX.get(character, character) for character in printable(text))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or abs(value) >= 0.0001 else f"{value:.1e}"
    return "" if value is None else str(value)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
