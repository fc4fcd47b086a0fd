from dataclasses import field, replace

import pytest

from companion.values import value


@value
class Marble:
    seat: int
    hole: str = "C"
    notes: list[str] = field(default_factory=list)


def test_a_value_takes_its_fields_as_a_dataclass_does():
    assert Marble(1) == Marble(seat=1, hole="C", notes=[]) != Marble(1, "3")
    assert Marble(1).notes is not Marble(1).notes
    assert repr(replace(Marble(1, notes=["x"]), hole="8")) == "Marble(1, '8', ['x'])"


@pytest.mark.parametrize(
    ("given", "named"),
    [((), {}), ((1,), {"seat": 2}), ((1,), {"colour": "red"}), ((1, "C", [], 4), {})],
)
def test_a_value_refuses_a_field_that_is_missing_doubled_or_unknown(given, named):
    with pytest.raises(TypeError, match="Marble"):
        Marble(*given, **named)
