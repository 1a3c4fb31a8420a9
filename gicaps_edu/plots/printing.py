"""A figure as a file of a given width, scaled as a whole so that nothing moves."""

import re
from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")
CM_PER_INCH = 2.54
MIN_WIDTH, MAX_WIDTH = 4, 60  # centimetres
SCREEN_DPI, PRINT_DPI = 120, 300
# A figure this many inches wide keeps its 14-point text above 7 points at 12 cm.
PAGE_WIDTH, READABLE_WIDTH = 9.4, 12


def check_print(format: str, width: float | None) -> None:
    """Refuse a format or a width that `as_file` cannot give."""
    if format not in FORMATS:
        raise ValueError(f"The format must be png, svg or pdf, not {format!r}.")
    if width is not None and not MIN_WIDTH <= width <= MAX_WIDTH:
        raise ValueError(
            f"The width must be {MIN_WIDTH} to {MAX_WIDTH} centimetres, not {width:g}."
        )


def as_file(figure: Figure, alt: str, format: str, width: float | None) -> bytes:
    """A file's content, `width` centimetres wide, or else at the figure's own size."""
    check_print(format, width)
    scale = width / CM_PER_INCH / figure.get_figwidth() if width else 1
    dpi = PRINT_DPI if width else SCREEN_DPI
    # Without dates and random ids, the same figure gives the same file.
    metadata = {
        "png": {"Description": alt},
        "svg": {"Description": alt, "Date": None},
        "pdf": {"Subject": alt, "CreationDate": None},
    }
    # A PNG states its dots per inch, from which a word processor takes its size.
    options: dict = {"pil_kwargs": {"dpi": (dpi, dpi)}} if format == "png" else {}
    file = BytesIO()
    with rc_context({"savefig.bbox": "standard", "svg.hashsalt": "gicaps_edu"}):
        figure.savefig(
            file, format=format, dpi=dpi * scale, metadata=metadata[format], **options
        )
    if format == "png":
        return file.getvalue()
    return _scaled_svg(file, scale) if format == "svg" else _scaled_pdf(file, scale)


def _scaled_svg(file: BytesIO, scale: float) -> bytes:
    """The first two lengths are the picture's size, and its viewBox does the rest."""
    return re.sub(
        rb'(width|height)="([\d.]+)pt"',
        lambda found: b'%s="%.3fpt"' % (found[1], scale * float(found[2])),
        file.getvalue(),
        count=2,
    )


def _scaled_pdf(file: BytesIO, scale: float) -> bytes:
    from pypdf import PdfWriter

    document, scaled = PdfWriter(clone_from=file), BytesIO()
    document.pages[0].scale_by(scale)
    document.pages[0].compress_content_streams()
    document.write(scaled)
    return scaled.getvalue()
