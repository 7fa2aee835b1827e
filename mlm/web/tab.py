"""What a tab is: a question, some settings, and views that turn the settings into HTML."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from mlm.classroom.examples import Example, as_settings, read_entries
from mlm.errors import InputError
from mlm.limits import quoted

_MODEL_SETTINGS = ("model", "causal_model")
_TYPED_EXTRAS = ("guess", "guesses", "hidden")  # these belong to one sentence, so choosing an example clears them


class Settings(dict[str, str]):
    """A tab's state, spelt as in its link."""

    def number(self, name: str) -> int:
        try:
            return int(self[name])
        except ValueError:
            raise InputError(f"{name} must be a whole number, not {quoted(self[name])}.") from None


View = Callable[[Settings], str | Iterator[str]]  # an iterator streams drafts, and its last item is final


@dataclass(frozen=True)
class Tab:
    """Its markup is `views/<id>.html`, and its examples are `examples/<id>.toml`."""

    id: str
    label: str
    question: str
    defaults: Mapping[str, str]
    views: Mapping[str, View]  # the tab opens with "answer"
    extras: Mapping[str, object] = field(default_factory=dict)  # anything else that its controls need
    further: bool = False  # listed under "Go further"
    warms_up: bool = True  # its examples are answered at start-up

    def drafts(self, view: str, settings: Mapping[str, str]) -> Iterator[str]:
        shown = self.views[view](Settings({**self.defaults, **settings}))
        return iter([shown]) if isinstance(shown, str) else shown

    @cached_property
    def examples(self) -> list[Example]:
        examples = []
        for where, entry in read_entries(self.id, "example"):
            settings = as_settings(where, entry, ["label", "note", *self.defaults])
            label, note = settings.pop("label", ""), settings.pop("note", "")
            if not label or not settings:
                raise InputError(f"{where}: an example needs a label, and at least one of {', '.join(self.defaults)}.")
            cleared = {name: self.defaults[name] for name in _TYPED_EXTRAS if name in self.defaults}
            examples.append(Example(label, note, cleared | settings))
        return examples

    @property
    def opening(self) -> Settings:
        return Settings({**self.defaults, **self.examples[0].settings})

    def note_for(self, settings: Settings) -> str:
        """An example's note is about one text and one model, so it goes once either changes."""
        for example in self.examples:
            wanted = {name: self.defaults[name] for name in _MODEL_SETTINGS if name in self.defaults}
            wanted |= {name: value for name, value in example.settings.items() if name not in _TYPED_EXTRAS}
            if all(settings[name] == value for name, value in wanted.items()):
                return example.note
        return ""
