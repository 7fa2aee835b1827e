"""What a chat app shows for a pasted link. It runs no script, so it would never see the tags of an owner's `head`."""

from html.parser import HTMLParser

_DESCRIPTION = "See how BERT fills in a blank, and how GPT-2 differs. Try your own sentences on the real models."


class Preview:
    def __init__(self, title: str, head: str) -> None:
        own = _OwnTags()
        own.feed(head)
        self.title = own.title.strip() or title
        heading = own.tags.get("og:title", self.title)
        description = own.tags.get("og:description", own.tags.get("description", _DESCRIPTION))
        self.tags = {
            "description": description,
            "og:type": "website",
            "og:title": heading,
            "og:description": description,
            "twitter:card": "summary",
            "twitter:title": heading,
            "twitter:description": description,
        } | own.tags


class _OwnTags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title, self._in_title = "", False
        self.tags: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name = given.get("property") or given.get("name", "")
        if tag == "meta" and (name == "description" or name.startswith(("og:", "twitter:"))):
            self.tags.setdefault(name, given.get("content", ""))
        self._in_title = tag == "title"

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self.title += data
