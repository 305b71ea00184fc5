"""HTML as text."""

from __future__ import annotations

from html.parser import HTMLParser

_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "section", "table", *(f"h{n}" for n in range(1, 7))}
_UNSEEN = ("script", "style")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, _attributes: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in _UNSEEN:  # type: ignore[attr-defined]
            self.parts.append(data)


def without_html(html: str) -> str:
    parser = _Text()
    # The parser would take this for the start of an SGML section, and reject it.
    parser.feed(html.replace("<![", "&lt;!["))
    parser.close()
    return "".join(parser.parts)
