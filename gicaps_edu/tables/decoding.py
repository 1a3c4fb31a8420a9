"""From a file's bytes to its text."""

import re
import warnings
from itertools import islice

from gicaps_edu._intake.wording import listing, quote

# What spreadsheets save. Among all encodings, short files are often mistaken.
UTF_8 = ["ascii", "utf_8"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # in which a separator has a zero byte
LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f])*")


def decode(content: bytes, encoding: str | None) -> str:
    """The text in the named encoding or, if none is named, in the likeliest one."""
    try:
        text = content.decode(encoding) if encoding else _guess(content)
    except UnicodeError:
        text = None
    except LookupError:
        raise ValueError(f"Python knows no encoding={encoding!r}.") from None
    if text is None or "\0" in text:
        tried = encoding or "UTF-8, UTF-16, Windows-1252 or Shift-JIS"
        raise ValueError(
            f'This is not text in {tried}. Save it as "CSV UTF-8" or .xlsx, or name '
            'its encoding, as in encoding="cp1251".'
        )
    return text.removeprefix("\ufeff")


def _guess(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    candidates = UTF_16 if b"\0" in content else [*UTF_8, *LEGACY]
    # Tables are full of punctuation, which the default threshold takes for noise.
    matches = from_bytes(content, cp_isolation=candidates, threshold=10)
    # Other text is hardly ever valid UTF-8, however odd the library finds a lone ≥.
    utf_8 = (one for one in matches if one.encoding == "utf_8")
    if (match := next(utf_8, matches.best())) is None:
        return None
    text = str(match)
    if match.encoding in LEGACY and (first := re.search(r"[^\x00-\x7f]", text)):
        start = max(0, first.start() - 20)
        found = WORD.findall(text, start, start + 20_000)
        warnings.warn(
            f"The file is not UTF-8, and was read as {LEGACY[match.encoding]}, which "
            f"gives {listing(map(quote, islice(dict.fromkeys(found), 5)))}. That is a "
            f'guess. If these are right, say so with encoding="{match.encoding}". If '
            'not, try "cp1252" (Western), "cp932" (Japanese) or your own encoding.',
            stacklevel=5,
        )
    return text
