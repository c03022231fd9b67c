"""Makes all ranks of a training job save at one step when flexkeeper announces a handover.

Copy this file into your project. It needs only Python 3.9 or later.

Each kubelet updates the notice at its own time, and a rank that began a collective save alone would hang.
So no rank acts on what it has seen itself: all put that into a reduction at the same steps, and act on the result.
"""

from __future__ import annotations

import signal
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

# Times count from 2020, so that they fit the 32-bit integers that JAX uses by default.
_EPOCH = 1_577_836_800
_NO_NOTICE, _UNKNOWN_TIME, _TERMINATED = 0, 1, 2**31 - 1


class SaveOnNotice:
    """Make one on the main thread of each rank. It takes over SIGTERM.

    `all_reduce_max` takes this rank's integer and returns the greatest of all ranks'. A single process needs none.
    It is called once in `every` steps.
    """

    def __init__(
        self,
        all_reduce_max: Callable[[int], int] = int,
        *,
        every: int = 1,
        path: str | Path = "/etc/flexkeeper/handover-at",
    ) -> None:
        if every < 1:
            raise ValueError(f"every is {every}. Give a number of steps from 1.")
        self._all_reduce_max, self._every, self._path = all_reduce_max, every, Path(path)
        self._agreed = _NO_NOTICE
        self._checked_step: int | None = None
        self._signalled = False
        signal.signal(signal.SIGTERM, self._on_sigterm)

    def should_save(self, step: int) -> bool:
        """True on all ranks at once: one time for each notice, and again on SIGTERM for the work done since.

        Call it on every rank with the same step, between optimizer steps.
        """
        if step % self._every or step == self._checked_step:
            return False
        self._checked_step, earlier = step, self._agreed
        self._agreed = int(self._all_reduce_max(_TERMINATED if self._signalled else self._read_notice()))
        return self._agreed not in (_NO_NOTICE, earlier)

    def exit_if_terminated(self, patience_seconds: float = 10) -> None:
        """Call it on every rank when a save is complete. After a mere notice it returns, and training goes on."""
        if self._agreed != _TERMINATED:
            return
        self._all_reduce_max(_TERMINATED)  # No rank leaves while another is still writing.
        # Pods are deleted one after another, and one that exits before its turn counts as a failure of the job.
        deadline = time.monotonic() + patience_seconds
        while not self._signalled and time.monotonic() < deadline:
            time.sleep(0.05)
        raise SystemExit(128 + signal.SIGTERM)  # With 0, the job could count as finished.

    def _on_sigterm(self, *_: object) -> None:
        self._signalled = True

    def _read_notice(self) -> int:
        try:
            text = self._path.read_text().strip()  # By path each time, as the kubelet swaps a symlink.
        except FileNotFoundError:
            return _NO_NOTICE
        try:
            return int(datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z").timestamp()) - _EPOCH
        except ValueError:
            return _UNKNOWN_TIME if text else _NO_NOTICE
