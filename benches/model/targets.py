"""The rows of targets.txt that a model can judge."""

from collections.abc import Iterator
from typing import NamedTuple

import traced
import x86


class Target(NamedTuple):
    cpu: str
    subject: str
    length: str
    limit: float
    yardstick: str

    def yardstick_cycles(self, cpu: str) -> float:
        """Per byte."""
        return 1 if self.yardstick == "cycles" else x86.yardstick(self.yardstick, cpu)


def read(cpus: list[str]) -> Iterator[Target]:
    for line in (traced.PACKAGE / "targets.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        where, subject, length, limit, yardstick = line.split()
        if where == "x86_64" and yardstick.startswith(("floor(", "chain(")):
            where = "znver3"
        if where in cpus:
            yield Target(where, subject, length, float(limit), yardstick)
