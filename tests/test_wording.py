import pytest

from mlm.wording import times


@pytest.mark.parametrize(
    ("factor", "written"), [(0.0004, "<0.001"), (0.256, "0.26"), (9.96, "10"), (99.5, "100"), (1234.5, "1,234")]
)
def test_a_factor_is_never_in_scientific_notation(factor, written):
    assert times(factor) == written
