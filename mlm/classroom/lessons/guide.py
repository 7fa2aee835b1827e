"""The guided path, read from `examples/`."""

from mlm.classroom.examples import Spelt, read_entries, reported_at
from mlm.classroom.tab_links import Linked, Tabs, Words, check_link


class Stop(Linked):
    title: Words
    task: Words
    question: Words
    answer: Words
    proof: dict[str, Spelt]


def read_stops(tabs: Tabs) -> list[Stop]:
    stops = []
    for where, entry in read_entries("guide", "stop"):
        with reported_at(where):
            stops.append(Stop.model_validate(entry))
        check_link(f"{where}, link", stops[-1].link, tabs)
        check_link(f"{where}, proof", stops[-1].proof, tabs)
    return stops
