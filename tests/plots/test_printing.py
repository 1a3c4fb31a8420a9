"""Files of a given width, and the fonts in them."""

import warnings
from io import BytesIO
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from PIL import Image
from pypdf import PdfReader

from gicaps_edu import article
from gicaps_edu.plots.scenes import plot_classes
from tests.plots.cases import made_up


@pytest.fixture(scope="module")
def picture():
    names = "price in $ or $US", "<b>&\\alpha_{"
    return plot_classes(article.Scene.from_table(*made_up(names=names)))


def centimetres(file):
    if file.suffix == ".png":
        with Image.open(file) as image:
            return 2.54 * image.width / image.info["dpi"][0]
    if file.suffix == ".pdf":
        return 2.54 * PdfReader(file).pages[0].mediabox.width / 72
    return 2.54 * float(ElementTree.parse(file).getroot().get("width")[:-2]) / 72


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_a_file_has_its_width_whatever_the_users_settings(picture, tmp_path, format):
    file = tmp_path / f"figure.{format}"
    for width in 12, 16:
        with mpl.rc_context({"savefig.bbox": "tight", "text.usetex": True}):
            picture.save(file, width)
        assert centimetres(file) == pytest.approx(width, abs=0.02)


def test_a_pdfs_text_is_as_typed_and_at_least_seven_points(picture, tmp_path):
    picture.save(tmp_path / "figure.pdf", width=12)
    sizes = {}

    def note(text, page_matrix, _text_matrix, _font, size):
        sizes[text.strip()] = size * abs(complex(*page_matrix[:2]))

    PdfReader(tmp_path / "figure.pdf").pages[0].extract_text(visitor_text=note)
    for name in "price in $ or $US", "<b>&\\alpha_{":
        assert name in " ".join(sizes)
    assert 7 <= min(size for text, size in sizes.items() if text) < 7.2


@pytest.mark.parametrize(
    ("name", "width", "cause"),
    [("a.jpg", 12, "png, svg or pdf"), ("a.png", 1600, "4 to 60 centimetres")],
)
def test_a_wrong_format_or_width_writes_nothing(picture, tmp_path, name, width, cause):
    with pytest.raises(ValueError, match=cause):
        picture.save(tmp_path / name, width)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "setting", [{"font.family": "DejaVu Serif"}, {"font.sans-serif": "DejaVu Serif"}]
)
def test_the_users_font_is_kept_with_ours_behind_it(setting):
    scene, file = article.Scene.from_table(*made_up(names=("身長", "x"))), BytesIO()
    with mpl.rc_context(setting), warnings.catch_warnings(action="error"):
        plot_classes(scene).savefig(file, format="svg")
    assert b'id="DejaVuSerif-' in file.getvalue()
    assert b'id="IPAexGothic-' in file.getvalue()
    assert b'id="DejaVuSans-' not in file.getvalue()


def test_a_japanese_legend_that_a_user_adds_has_its_glyphs():
    picture = plot_classes(article.scenes(0).two_features)
    picture.axes[0].legend(["多数派", "少数派"])
    with warnings.catch_warnings(action="error"):  # a missing glyph warns
        assert picture.png()
