"""The templates in pages/, which escape whatever they are given."""

from pathlib import Path

import jinja2

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(name: str, /, **values: object) -> str:
    return _templates.get_template(f"{name}.html").render(values)
