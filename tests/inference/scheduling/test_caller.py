import pytest

from mlm.errors import InputError
from mlm.inference.passes import Pass
from mlm.inference.scheduling.caller import Caller


def test_a_visitors_passes_add_up_over_a_request_and_a_programs_do_not():
    passes = [Pass((number,) * 500) for number in range(41)]
    visitor, program = Caller(served=True), Caller()
    for one in [*passes[:40], *passes[:40]]:  # one that is asked again is remembered, and costs nothing
        visitor.count([one])
    program.count(passes)
    with pytest.raises(InputError, match="20,500 tokens"):
        visitor.count(passes[40:])
