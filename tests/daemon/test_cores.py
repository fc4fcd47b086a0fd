import pytest

from companion.daemon import cores

COACH, BROWSER = 71, 72


@pytest.mark.parametrize(
    ("machine", "daemon", "coach"), [({2, 5}, {2}, {5}), ({0}, {0}, {0}), ({0, 1, 2, 3},) * 3]
)
def test_only_two_cores_are_shared_out_and_they_are_given_back(monkeypatch, machine, daemon, coach):
    allowed = dict.fromkeys((0, COACH, BROWSER), machine)
    monkeypatch.setattr(cores, "_CORES", frozenset(machine))
    monkeypatch.setattr(cores, "_allowed", allowed.get)
    monkeypatch.setattr(cores, "_allow", allowed.__setitem__)
    with cores.on_one_core():
        allowed[COACH] = allowed[BROWSER] = allowed[0]
        cores.move_aside(COACH)
        cores.set_free(BROWSER)
        assert allowed == {0: daemon, COACH: coach, BROWSER: machine}
    assert allowed[0] == machine
