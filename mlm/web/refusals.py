"""On the page, a refusal names a box by the label that is written above it."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlm.limits import Field, FieldError
from mlm.web.settings import Settings


@contextmanager
def naming_boxes(settings: type[Settings]) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        if not isinstance(field := error.what, Field) or not (control := settings.controls().get(field.setting)):
            raise
        box = f"Line {field.line} of “{control.label}”" if field.line else f"The box “{control.label}”"
        raise FieldError(box, error.fault) from None
