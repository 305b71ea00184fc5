"""HTML as text."""

from __future__ import annotations

import re
from html import unescape

# Python's own parser takes minutes over a page of unclosed tags.
_TAG = re.compile(r"</?([A-Za-z]\w{0,15})\b[^<>]{0,1000}>")
_BREAKS = dict.fromkeys(("td", "th"), " ") | dict.fromkeys(
    ("p", "div", "br", "hr", "li", "tr", "section", "table", "h1", "h2", "h3", "h4", "h5"), "\n"
)


def without_html(html: str) -> str:
    return unescape(_TAG.sub(lambda tag: _BREAKS.get(tag[1].lower(), ""), html))
