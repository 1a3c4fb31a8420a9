"""From a file's bytes, in whichever encoding, to UTF-8."""

import re
import warnings
from codecs import BOM_UTF8
from io import BytesIO, TextIOWrapper
from itertools import islice

from gicaps_edu._intake.wording import listing, quote

# What spreadsheets save. Among all encodings, short files are often mistaken.
UTF_8 = ["ascii", "utf_8"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # in which a separator has a zero byte
LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f])*")
PIECE = 100_000  # a large file is never held as one str, which may take four times more


def as_utf_8(content: bytes, encoding: str | None) -> bytes:
    """The text in the named encoding or, if none is named, in the likeliest one."""
    result = BytesIO()
    try:
        text = TextIOWrapper(BytesIO(content), encoding or _guess(content), newline="")
        while piece := text.read(PIECE):
            result.write(piece.encode())
    except UnicodeError:
        raise _not_text(encoding) from None
    except LookupError:
        raise ValueError(f"Python knows no encoding={encoding!r}.") from None
    if b"\0" in (data := result.getvalue()):
        raise _not_text(encoding)
    return data.removeprefix(BOM_UTF8)


def _not_text(encoding: str | None) -> ValueError:
    tried = encoding or "UTF-8, UTF-16, Windows-1252 or Shift-JIS"
    return ValueError(
        f'This is not text in {tried}. Save it as "CSV UTF-8" or .xlsx, or name its '
        'encoding, as in encoding="cp1251".'
    )


def _guess(content: bytes) -> str:
    from charset_normalizer import from_bytes

    candidates = UTF_16
    if b"\0" not in content:  # the first stretches that are not all ASCII tell enough
        candidates, file = [*UTF_8, *LEGACY], BytesIO(content)
        pieces = iter(lambda: file.read(PIECE) + file.readline(), b"")
        content = b"".join(islice((one for one in pieces if not one.isascii()), 3))
    # Tables are full of punctuation, which the default threshold takes for noise.
    matches = from_bytes(content, cp_isolation=candidates, threshold=10)
    # Other text is hardly ever valid UTF-8, however odd the library finds a lone ≥.
    match = next((one for one in matches if one.encoding == "utf_8"), matches.best())
    if match is None:
        raise _not_text(None)
    if match.encoding in LEGACY:
        words = dict.fromkeys(one[0] for one in islice(WORD.finditer(str(match)), 100))
        warnings.warn(
            f"The file is not UTF-8, and was read as {LEGACY[match.encoding]}, which "
            f"gives {listing(map(quote, islice(words, 5)))}. That is a guess. If these "
            f'are right, say so with encoding="{match.encoding}". If not, try "cp1252" '
            '(Western), "cp932" (Japanese) or your own encoding.',
            stacklevel=5,
        )
    return match.encoding
