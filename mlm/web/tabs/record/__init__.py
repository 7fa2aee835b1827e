from mlm.classroom.records.checklist import read_checklist
from mlm.web.tab import Tab


def _checklist() -> dict[str, object]:
    from mlm.web.tabs import LINKS  # which imports this module

    return {"checklist": read_checklist(LINKS)}


# The record lives in the browser, so this tab has no settings and asks the server for nothing.
TAB = Tab("record", "What have you found?", has_examples=False, extras=_checklist)
