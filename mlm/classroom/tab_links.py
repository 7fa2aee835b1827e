"""An entry of a teacher's file that leads to one of the lab's tabs."""

from collections.abc import Collection, Mapping
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from mlm.classroom.examples import Spelt, check_names, reported_at, spelt
from mlm.errors import InputError

Tabs = Mapping[str, Collection[str]]  # each tab's id, and the names of its settings
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(spelt)]


class Linked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    link: dict[str, Spelt]


def check_link(where: str, link: dict[str, str], tabs: Tabs) -> None:
    with reported_at(where):
        if link.get("tab") not in tabs:
            raise InputError(f'write it as {{ tab = "…" }}, with one of the tabs {", ".join(tabs)}.')
        check_names(link, ["tab", "open", *tabs[link["tab"]]])
