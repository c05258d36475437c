"""The saved figures: measured, modelled and quoted."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).resolve().parent.parent / "data"
BULK = 16384
# The least and the most that the model gave, over published measurements.
MODEL_ERROR = {"cortex-a53": (0.81, 1.09), "cortex-a57": (0.46, 0.99)}


class Work(NamedTuple):
    """What several implementations can do."""

    algorithm: str
    operation: str


class Series(NamedTuple):
    """One implementation of one operation."""

    name: str  # of the backend or the peer, as in a subject
    whose: str  # "default", "backend", or a peer's library and version
    cycles: dict[int, float]  # for a call, by length

    @property
    def is_peer(self) -> bool:
        return self.whose not in ("default", "backend")

    def per_byte(self, length: int) -> float:
        return self.cycles[length] / length


class Verdict(NamedTuple):
    subject: str  # or an algorithm, for a target on all its operations
    target: str
    verdict: str
    figure: float


class Quoted(NamedTuple):
    subject: str
    whose: str
    core: str
    figure: float


@dataclass
class Figures:
    machine: str
    floor: float  # cycles per byte of one AES round, at the core's throughput
    measured: dict[Work, list[Series]]
    verdicts: list[Verdict]  # of the targets that were not skipped
    modelled: dict[tuple[str, int], dict[str, float]]  # by subject and length, by core
    quoted: list[Quoted]
    build_seconds: dict[str, float]  # by package

    def default(self, work: Work) -> Series:
        return next(s for s in self.measured[work] if s.whose == "default")

    def peers(self, work: Work) -> list[Series]:
        return [series for series in self.measured[work] if series.is_peer]

    def best_peer(self, work: Work, length: int) -> Series | None:
        return min(self.peers(work), key=lambda s: s.cycles[length], default=None)

    def verdict(self, work: Work, word: str) -> Verdict:
        """On the target of `work` whose name has `word`."""
        named = (verdict for verdict in self.verdicts if word in verdict.target)
        return next(verdict for verdict in named if work_of(verdict.subject) == work)


def rows(name: str, separator: str | None = "\t") -> list[list[str]]:
    lines = (DATA / name).read_text().splitlines()
    return [line.split(separator) for line in lines if line and line[0] != "#"]


def work_of(subject: str) -> Work:
    algorithm, _, operation = subject.split("/")
    return Work(algorithm, operation)


def measurements() -> dict[Work, list[Series]]:
    by_subject: dict[str, Series] = {}
    for subject, length, cycles, whose in rows("cycles.tsv"):
        empty = Series(subject.split("/")[1], whose, {})
        by_subject.setdefault(subject, empty).cycles[int(length)] = float(cycles)
    measured: dict[Work, list[Series]] = {}
    for subject, series in by_subject.items():
        measured.setdefault(work_of(subject), []).append(series)
    return dict(sorted(measured.items()))


def load() -> Figures:
    measured = measurements()
    [floor] = measured.pop(Work("aes-round", "one-block"))
    modelled: dict[tuple[str, int], dict[str, float]] = {}
    for subject, length, core, figure in rows("arm-model.tsv"):
        modelled.setdefault((subject, int(length)), {})[core] = float(figure)

    return Figures(
        machine=(DATA / "cycles.tsv").read_text().splitlines()[0].removeprefix("# "),
        floor=floor.per_byte(16),
        measured=measured,
        verdicts=[
            Verdict(subject, target, verdict, float(figure))
            for subject, target, verdict, figure, *_ in rows("targets.tsv")
            if verdict != "skipped"
        ],
        modelled=modelled,
        quoted=[
            Quoted(subject, whose, core, float(figure))
            for subject, whose, core, figure in rows("quoted.tsv")
        ],
        build_seconds={
            package: float(seconds)
            for package, seconds, *_ in rows("build-time.txt", None)
        },
    )
