"""How long a run may go on."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Budget:
    """Until `steps` decisions have been learnt from, if given, or else for `minutes`."""

    minutes: float
    steps: int | None = None
    on_progress: Callable[[Budget], object] = lambda _budget: None
    spent: int = 0
    earlier_seconds: float = 0.0
    """Those spent before the run was resumed."""
    stopped: bool = False
    _started: float | None = field(default=None, repr=False)

    @property
    def seconds(self) -> float:
        return self.earlier_seconds + (time.monotonic() - self._started if self._started else 0.0)

    @property
    def used(self) -> float:
        return min(
            self.spent / self.steps if self.steps else self.seconds / (60 * self.minutes), 1.0
        )

    def spend(self, steps: int) -> bool:
        """Whether to go on. The clock starts with the first steps, so compiling is free."""
        self._started = self._started or time.monotonic()
        self.spent += steps
        self.on_progress(self)
        return self.used < 1 and not self.stopped
