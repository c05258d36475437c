"""The rows of targets.txt that a model can judge, and what else the report shows."""

from collections.abc import Iterator
from typing import NamedTuple

import traced
import x86

OTHERS = [
    ("deoxys-i-128/default/seal", "8192"),
    ("morus-640-128/neon/seal", "8192"),
    ("morus-1280-128/neon/seal", "8192"),
    ("skinny-128-128/default/encrypt", "2048"),
    ("skinny-64-128/default/encrypt", "2048"),
    ("aes-128/neon/encrypt", "2048"),
    ("aes-128-gcm/neon/seal", "2048"),
    ("deoxys-ii-128/neon/seal", "2048"),
    ("colm127/neon/seal", "2048"),
]


class Target(NamedTuple):
    cpu: str
    subject: str
    length: str
    limit: float
    yardstick: str

    @property
    def has_peer(self) -> bool:
        """Whether the yardstick is another subject."""
        return "/" in self.yardstick

    def yardstick_cycles(self, cpu: str) -> float:
        """Per byte, of a yardstick that is no subject."""
        return 1 if self.yardstick == "cycles" else x86.yardstick(self.yardstick, cpu)


def read(cpus: list[str]) -> Iterator[Target]:
    for line in (traced.PACKAGE / "targets.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        where, subject, length, limit, yardstick = line.split()
        if where == "x86_64" and yardstick.startswith(("floor(", "chain(")):
            where = "znver3"
        for cpu in where.split(","):
            if cpu in cpus:
                yield Target(cpu, subject, length, float(limit), yardstick)
