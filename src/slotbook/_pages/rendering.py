"""Fills a template. Every value is escaped, and a page has no script."""

from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from slotbook._controls import printable_lines
from slotbook._wording import byte_size, counted, day_name, dollars, duration, listed, region_name, slot_hours

Filters = Mapping[str, Callable[..., Any]]


def render(package: str, template: str, values: Mapping[str, object], filters: Filters | None = None) -> str:
    """`template` is in the folder `templates` of `package`. It may extend page.html and import chart.html."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("slotbook._pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    wording = (byte_size, counted, day_name, dollars, duration, listed, region_name, short, slot_hours)
    environment.filters |= {function.__name__: function for function in wording}
    environment.filters |= {"number": "{:,}".format, "sentence": lambda text: text[:1].upper() + text[1:]}
    environment.filters |= filters or {}
    return printable_lines(environment.get_template(template).render(version=version("slotbook"), **values))


def short(text: str | None, most: int = 120) -> str:
    if text is None:
        return "(unknown)"
    return text if len(text) <= most else f"{text[: most - 1]}…"
