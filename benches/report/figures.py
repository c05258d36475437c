"""The saved figures: measured, modelled and quoted."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

BENCHES = Path(__file__).resolve().parent.parent
BULK = 16384
# The sheet of targets for each processor. The first is that of all other measurements.
VERDICTS = {"Zen 5": "targets.tsv", "Zen 3": "targets-zen3.tsv"}
# The least and the most that the model gave, over published measurements.
MODEL_ERROR = {
    "cortex-a53": (0.81, 1.09),
    "cortex-a57": (0.46, 0.99),
    "cortex-a72": (0.68, 0.94),
}


class Series(NamedTuple):
    """One implementation of one operation."""

    name: str
    kind: str  # default, backend or peer
    cycles: dict[int, float]  # for a call, by length

    def per_byte(self, length: int) -> float | None:
        return self.cycles[length] / length if length in self.cycles else None


class Verdict(NamedTuple):
    subject: str
    target: str
    missed: bool
    figure: float
    unit: str


class Target(NamedTuple):
    where: str
    subject: str
    length: int
    limit: float
    yardstick: str


@dataclass
class Figures:
    processor: str
    measured: dict[tuple[str, str], list[Series]]  # by algorithm and operation
    verdicts: dict[str, list[Verdict]]  # by processor, as in VERDICTS
    targets: list[Target]
    modelled: dict[tuple[str, int], dict[str, float]]  # by subject and length, by core
    quoted: dict[tuple[str, str], tuple[str, float]]  # by subject and core

    def default(self, algorithm: str, operation: str) -> Series | None:
        series = self.measured.get((algorithm, operation), [])
        return next((s for s in series if s.kind == "default"), None)

    def peers(self, algorithm: str, operation: str) -> list[Series]:
        series = self.measured.get((algorithm, operation), [])
        return [s for s in series if s.kind == "peer"]

    def forward(self, algorithm: str) -> str:
        """The operation that stands for an algorithm."""
        names = ["seal", "tag", "encrypt-many", "encrypt", "decrypt"]
        return next(name for name in names if (algorithm, name) in self.measured)

    def algorithms(self) -> list[str]:
        return [a for a, o in self.measured if o == "key" and self.default(a, o)]

    def round_cycles(self, kind: str) -> float:
        """Per byte, of one AES round at the `floor` or in a `chain`."""
        series = self.measured["aes-round", "one-block"]
        return next(s.cycles[16] / 16 for s in series if s.name == kind)


def rows(path: Path, separator: str | None = "\t") -> list[list[str]]:
    lines = path.read_text().splitlines()
    return [line.split(separator) for line in lines if line and line[0] != "#"]


def verdicts(path: Path) -> list[Verdict]:
    return [
        Verdict(subject, target, verdict == "MISSED", float(figure), unit)
        for subject, target, verdict, figure, _, unit in rows(path)
    ]


def load() -> Figures:
    data = BENCHES / "data"
    by_subject: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for subject, length, cycles, kind in rows(data / "cycles.tsv"):
        by_subject[subject, kind][int(length)] = float(cycles)
    measured: dict[tuple[str, str], list[Series]] = {}
    for (subject, kind), lengths in by_subject.items():
        algorithm, name, operation = subject.split("/")
        series = Series(name, kind, dict(sorted(lengths.items())))
        measured.setdefault((algorithm, operation), []).append(series)

    modelled: dict[tuple[str, int], dict[str, float]] = {}
    for subject, length, core, figure in rows(data / "arm-model.tsv"):
        modelled.setdefault((subject, int(length)), {})[core] = float(figure)

    return Figures(
        processor=(data / "cycles.tsv").read_text().splitlines()[0].removeprefix("# "),
        measured=dict(sorted(measured.items())),
        verdicts={name: verdicts(data / sheet) for name, sheet in VERDICTS.items()},
        targets=[
            Target(where, subject, int(length), float(limit), yardstick)
            for places, subject, length, limit, yardstick in rows(
                BENCHES / "targets.txt", None
            )
            for where in places.split(",")
        ],
        modelled=modelled,
        quoted={
            (subject, core): (whose, float(figure))
            for subject, whose, core, figure in rows(data / "quoted.tsv")
        },
    )
