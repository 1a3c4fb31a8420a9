"""What an audit and a decision share: each is a page, in a notebook or in a file."""

from abc import ABC, abstractmethod
from base64 import b64encode
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from gicaps_edu._intake.wording import quote
from gicaps_edu._writing import write_new

if TYPE_CHECKING:
    from gicaps_edu.plots.style import Picture


class Page(ABC):
    """Words and pictures."""

    template: ClassVar[str]  # a file under evaluation/ that extends page.html

    @abstractmethod
    def pictures(self) -> list["Picture"]: ...

    @abstractmethod
    def _values(self) -> dict[str, Any]:
        """What the template shows, besides the pictures."""

    def save(self, path: str | PathLike[str]) -> Path:
        """Write one self-contained HTML file, and return the path that holds it.

        If `path` holds something else already, the file gets a number: name-2.html.
        """
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"The name must end in .html: {quote(path.name)}.")
        return write_new(path, self._html(whole_page=True).encode("utf-8"))

    def _html(self, whole_page: bool) -> str:
        templates = Environment(
            loader=PackageLoader("gicaps_edu.evaluation", "."),
            autoescape=True,  # names and labels are the user's text
            undefined=StrictUndefined,
            trim_blocks=True,
        )
        templates.filters["base64"] = lambda content: b64encode(content).decode()
        pictures = self.pictures() if whole_page else []
        return templates.get_template(self.template).render(
            whole_page=whole_page, pictures=pictures, **self._values()
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Pictures are outputs of their own, which GitHub shows and nbval skips.
        words = {"text/html": self._html(whole_page=False), "text/plain": repr(self)}
        display(words, raw=True)
        for picture in self.pictures():
            display(picture)
