"""An entry from a version 1 record. It has no results, so its numbers can be had only from what the page printed."""

import re
from collections.abc import Iterator

from mlm.classroom.records.comparing import GAP, TOLERANCE, Mismatch
from mlm.classroom.records.record_file import Entry
from mlm.experiments.shared.prediction import Prediction
from mlm.results import Result, within
from mlm.wording import visible

LEADING_TABLES = {"fill": 1, "left": 3, "compare": 2, "endings": 2}  # of tokens, in the tabs that can be checked


def perplexities(entry: Entry) -> Iterator[str]:
    for said in entry.findings:
        yield from re.findall(r"(?:perplexity is|;) (\d[\d,]{0,20})(?=:| for )", said.text)


def mismatches(entry: Entry, fresh: Result) -> Iterator[Mismatch]:
    """Its tables are as the page printed them, with a guess in a last row."""
    known: dict[str, list[float]] = {}
    for table in (table for table in fresh.tables() if list(table.headings[:1]) == ["token"]):
        shares = [at for at, heading in enumerate(table.headings) if heading not in ("token", "logit")]
        for row in table.rows:
            known.setdefault(str(row[0]), []).extend(float(row[at] or 0) for at in shares)
    listed = len(next(within(fresh, Prediction)).blanks[0].candidates)
    tables = [table.rows[:listed] for table in entry.tables[: LEADING_TABLES[entry.tab]]]
    if len(tables) < LEADING_TABLES[entry.tab] or any(len(rows) < listed or not all(rows) for rows in tables):
        yield GAP
        return
    for token, *cells in (row for rows in tables for row in rows):
        if not any(str(cell).endswith("%") for cell in cells):
            yield GAP
        for printed in (found for cell in cells if (found := re.fullmatch(r"(\d{1,3}\.\d)%", str(cell)))):
            if not any(abs(float(printed[1]) / 100 - share) < TOLERANCE for share in known.get(str(token), [])):
                yield Mismatch(f"it has “{visible(str(token)[:40])}” at {printed[0]}, which the model does not give")
