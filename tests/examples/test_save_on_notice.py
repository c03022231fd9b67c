"""The file that users copy, with the other ranks played by the reduction."""

import signal

import pytest

from examples.save_on_notice import SaveOnNotice

SOON, LATER = "2030-01-08T11:25:00Z", "2030-01-08T12:00:00Z"


@pytest.fixture(autouse=True)
def _restore_sigterm():
    handler = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, handler)


@pytest.mark.parametrize(
    ("contents", "saves"),
    [
        ([None, "", "\n"], []),
        (["", SOON, SOON, SOON + "\n"], [1]),
        ([SOON, "", LATER], [0, 2]),
        ([SOON, None, SOON], [0, 2]),
        ([LATER, SOON], [0, 1]),
        (["soon", "soon"], [0]),
    ],
)
def test_it_saves_once_for_each_notice_and_carries_on(tmp_path, contents, saves):
    path, saved = tmp_path / "handover-at", []
    notice = SaveOnNotice(path=path)
    for step, content in enumerate(contents):
        path.unlink(missing_ok=True)
        if content is not None:
            path.write_text(content)
        if notice.should_save(step):
            saved.append(step)
            notice.exit_if_terminated()
    assert saved == saves


def test_it_reduces_once_at_each_nth_step_and_follows_the_other_ranks(tmp_path):
    given, others = [], iter([0, 7, 7])
    notice = SaveOnNotice(lambda own: given.append(own) or next(others), every=3, path=tmp_path / "none")
    # With gradient accumulation a step is reported more than once.
    assert [step for step in (1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9) if notice.should_save(step)] == [6]
    assert given == [0, 0, 0]


def test_on_sigterm_it_saves_again_and_exits_with_143(tmp_path):
    (path := tmp_path / "handover-at").write_text(SOON)
    given = []
    notice = SaveOnNotice(lambda own: given.append(own) or own, path=path)
    assert notice.should_save(1)
    signal.raise_signal(signal.SIGTERM)
    notice.exit_if_terminated()  # The other ranks do not know yet.
    assert notice.should_save(2)
    with pytest.raises(SystemExit) as stop:
        notice.exit_if_terminated()
    assert stop.value.code == 143
    assert all(0 < value < 2**31 for value in given)
