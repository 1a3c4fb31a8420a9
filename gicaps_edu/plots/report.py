"""Reports as HTML that needs no other file."""

from base64 import b64encode
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

if TYPE_CHECKING:
    from gicaps_edu.evaluation.auditing import Audit


def render(template: str, whole_page: bool, **values: Any) -> str:
    """A template that extends page.html, as a page of its own or for a notebook."""
    templates = Environment(
        loader=PackageLoader("gicaps_edu.plots", "."),
        autoescape=True,  # names and labels are the user's text
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    return templates.get_template(template).render(whole_page=whole_page, **values)


def report_html(audit: "Audit", whole_page: bool) -> str:
    """An audit. In a notebook, its pictures are outputs of their own."""
    return render(
        "report.html",
        whole_page,
        audit=audit,
        classes=audit.measures.to_dict("index"),
        pictures=audit.pictures() if whole_page else [],
    )
