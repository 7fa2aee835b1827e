"""A student's own words, cut to what one row of marks can carry. A file may hold 20 MB of them."""

from dataclasses import dataclass, field

from mlm.classroom.records.record_file import Record

_CHARACTERS, _ANSWERS = 100_000, 500  # far beyond any hand-in
CUT_SHORT = (
    f"Only the first {_ANSWERS} written answers, and {_CHARACTERS:,} characters of answers and notes, are shown. "
    "The rest is in the file."
)


@dataclass
class WrittenWork:
    answers: list[tuple[str, str]] = field(default_factory=list)  # a question, and what was written
    seen_first: list[str] = field(default_factory=list)  # the questions whose model answer was opened first
    notes: dict[int, str] = field(default_factory=dict)  # by entry, counted from 1
    is_cut: bool = False
    _room: int = _CHARACTERS

    @classmethod
    def of(cls, record: Record) -> "WrittenWork":
        work = cls(is_cut=len(record.answers) > _ANSWERS)
        for answer in record.answers[:_ANSWERS]:
            question, text = work._fitted(answer.question), work._fitted(answer.text)
            if answer.seen_first and question:
                work.seen_first.append(question)
            if text or (question and not answer.seen_first):
                work.answers.append((question, text))
        for number, entry in enumerate(record.entries, start=1):
            if entry.note.strip() and (note := work._fitted(entry.note)):
                work.notes[number] = note
        return work

    def _fitted(self, text: str) -> str:
        kept = text[: self._room]
        self._room -= len(kept)
        self.is_cut = self.is_cut or kept != text
        return kept
