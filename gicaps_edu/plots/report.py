"""An audit as HTML that needs no other file."""

from base64 import b64encode
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

if TYPE_CHECKING:
    from gicaps_edu.evaluation.auditing import Audit


def report_html(audit: "Audit", whole_page: bool) -> str:
    """The report, as a page of its own or, without pictures, for a notebook."""
    pictures = audit.pictures() if whole_page else []
    templates = Environment(
        loader=PackageLoader("gicaps_edu.plots", "."),
        autoescape=True,  # names and labels are the user's text
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return templates.get_template("report.html").render(
        audit=audit,
        classes=audit.measures.to_dict("index"),
        pictures=[(one.alt, b64encode(one.png()).decode()) for one in pictures],
        whole_page=whole_page,
    )
