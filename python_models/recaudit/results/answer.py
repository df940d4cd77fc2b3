"""The answer and the findings, as running text."""

import html
import textwrap
from collections.abc import Mapping

import duckdb

from recaudit.results.queries import table_names
from recaudit.text import printable

Sections = Mapping[str, list[str]]

ANSWER = "select section, list(sentence order by position) from answer group by section order by min(position)"
# Results in format 1 have no answer.
VERDICTS = "select 'verdict', list(message order by finding_order) from findings where finding = 'beats_popularity'"
FINDINGS = """
    select concat_ws(', for ', finding, model) || ': ' || verdict, [message]
    from findings
    order by finding_order
"""


def answer(connection: duckdb.DuckDBPyConnection) -> Sections:
    sections = connection.sql(ANSWER if "answer" in table_names(connection) else VERDICTS).fetchall()
    return {section.capitalize(): sentences for section, sentences in sections}


def findings(connection: duckdb.DuckDBPyConnection) -> Sections:
    return dict(connection.sql(FINDINGS).fetchall())


def as_text(sections: Sections, width: int) -> str:
    """Only a heading starts at the margin, and only a new sentence two places in, so no name can pose as either."""
    wrap = textwrap.TextWrapper(width, "  ", "    ", break_long_words=False, break_on_hyphens=False)
    return "\n\n".join(
        "\n".join([printable(heading), *(wrap.fill(printable(sentence)) for sentence in sentences)])
        for heading, sentences in sections.items()
    )


def as_html(sections: Sections) -> str:
    return "".join(
        f"<h4>{html.escape(heading)}</h4><ul>{''.join(f'<li>{html.escape(line)}</li>' for line in sentences)}</ul>"
        for heading, sentences in sections.items()
    )
