"""What a lesson is made of. Its HTML comes from Markdown with raw HTML off, so a teacher's text stays text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

Link = Mapping[str, str]  # a lab link's parameters
Href = Callable[[Link], str]  # its query for the page. It raises InputError for a link that cannot work.


@dataclass(frozen=True)
class Prose:
    html: str


@dataclass(frozen=True)
class Figure:
    caption: str
    link: Link
    where: str = ""  # its file and line


@dataclass(frozen=True)
class Question:
    text: str  # a record knows the question by these words
    answer_html: str


Block = Prose | Figure | Question


@dataclass
class Section:
    title: str  # empty for what comes before the first heading
    name: str
    blocks: list[Block] = field(default_factory=list)
    stops: list[int] = field(default_factory=list)  # `?guide=N` opens here


@dataclass(frozen=True)
class Lesson:
    title: str
    sections: list[Section]
    is_guide: bool = False  # its checklist's steps stand at the stops that they name

    @property
    def figures(self) -> list[Figure]:
        return [block for section in self.sections for block in section.blocks if isinstance(block, Figure)]

    @property
    def questions(self) -> list[str]:
        return [block.text for section in self.sections for block in section.blocks if isinstance(block, Question)]
