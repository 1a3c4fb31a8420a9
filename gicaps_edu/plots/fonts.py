"""The user's font, and behind it the fonts for what it cannot spell."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib.font_manager import fontManager

SHIPPED = ["DejaVu Sans", "IPAexGothic"]
# For Chinese and Korean, what Linux, macOS and Windows usually have.
IF_INSTALLED = [
    *["Noto Sans CJK JP", "Noto Sans CJK SC", "Noto Sans CJK KR", "NanumGothic"],
    *["Hiragino Sans GB", "Apple SD Gothic Neo"],
    *["Microsoft YaHei", "Malgun Gothic"],
]


def with_fallbacks(families: Sequence[str]) -> list[str]:
    """These font families, and then ours."""
    return list(dict.fromkeys([*families, *_fallbacks()]))


@cache
def _fallbacks() -> list[str]:
    # Importing matplotlib_fontja would change every figure's font, so only find it.
    package = find_spec("matplotlib_fontja")
    assert package is not None and package.origin is not None
    fontManager.addfont(Path(package.origin).parent / "fonts" / "ipaexg.ttf")
    installed = set(fontManager.get_font_names())
    return SHIPPED + [name for name in IF_INSTALLED if name in installed]
