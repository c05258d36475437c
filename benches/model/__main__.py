"""Models the cycles of a subject on processors that are not at hand.

With no SUBJECT, prints each modelled target beside its limit. qemu records the
instructions of one call, which are then timed as straight-line code: there are no
caches, no mispredictions and no delays from a store to a load.
"""

import argparse
import itertools
import sys
from pathlib import Path
from typing import Protocol

import arm
import sheet
import targets
import traced
import x86


class Model(Protocol):
    CPUS: list[str]
    CAVEAT: str

    def qemu(self, cpu: str, /) -> list[str]: ...
    def build(self) -> str: ...
    def disassemble(self, blocks: list[bytes]) -> list[str]: ...
    def cycles(self, trace: list[str], cpu: str) -> int: ...


MODELS: dict[str, Model] = {"arm": arm, "x86": x86}


class Table:
    """Modelled cycles per byte, a line for each traced call."""

    def __init__(self, model: Model, cpus: list[str]) -> None:
        self.model, self.cpus, self.program = model, cpus, model.build()
        bound = ["znver3 bound"] if model is x86 else []
        print("MODELLED, not measured: cycles per byte, or per call for 0 bytes.")
        print(f"{model.CAVEAT}\n")
        self.lines: sheet.Lines = {}
        self.known: dict[tuple[str, str], dict[str, float]] = {}
        self.show("subject", "bytes", ["instructions", *cpus, *bound])

    def show(self, subject: str, length: object, cells: list[str]) -> None:
        print(f"{subject:38}{length:>7}", *(f"{c:>14}" for c in cells), flush=True)

    def add(self, subject: str, length: str) -> tuple[list[str], dict[str, float]]:
        """Prints a line, and returns the last core's instructions and each figure."""
        cycles: dict[str, float] = {}
        for qemu, cpus in itertools.groupby(self.cpus, self.model.qemu):
            call = traced.record(qemu, self.program, subject, length)
            trace, size = self.model.disassemble(call.blocks), call.length or 1
            cycles |= {cpu: self.model.cycles(trace, cpu) / size for cpu in cpus}
        bound = [x86.zen3_bound(trace) / size] if self.model is x86 else []
        figures = [len(trace) / size, *cycles.values(), *bound]
        self.show(subject, call.length, [f"{f:.3f}" for f in figures])
        for cpu, figure in cycles.items():
            self.lines[subject, str(call.length), cpu] = f"{figure:.3f}"
        return trace, cycles

    def cycles(self, subject: str, length: str) -> dict[str, float]:
        """Each core's figure. Only the first request adds a line."""
        if (subject, length) not in self.known:
            self.known[subject, length] = self.add(subject, length)[1]
        return self.known[subject, length]


def record(table: Table, word: str) -> None:
    """Models what the report shows, as far as it has `word`, and saves the figures."""
    rows = list(targets.read(table.cpus))
    wanted = [(t.subject, t.length) for t in rows]
    wanted += [(t.yardstick, t.length) for t in rows if t.has_peer]
    wanted += targets.OTHERS
    chosen = [line for line in dict.fromkeys(wanted) if word in line[0]]
    if not chosen:
        sys.exit(f"no subject of the report has `{word}`")
    for number, (subject, length) in enumerate(chosen, 1):
        print(f"[{number}/{len(chosen)}]", file=sys.stderr)
        table.add(subject, length)
        sheet.update(table.lines)


def check_targets(table: Table) -> None:
    verdicts = []
    for target in targets.read(table.cpus):
        cycles = table.cycles(target.subject, target.length)
        if target.has_peer:
            units = table.cycles(target.yardstick, target.length)
        else:
            units = {cpu: target.yardstick_cycles(cpu) for cpu in cycles}
        ratios = {cpu: c / units[cpu] for cpu, c in cycles.items()}
        if target.yardstick != "cycles" and not target.has_peer:
            cells = ["", *(f"{ratio:.3f}" for ratio in ratios.values())]
            table.show(f"  times {target.yardstick}", "", cells)
        verdicts.append(ratios[target.cpu] <= target.limit)
        print(
            f"  {'met' if verdicts[-1] else 'MISSED'} in the {target.cpu} model:",
            f"{ratios[target.cpu]:.3f}, limit {target.limit} {target.yardstick}",
        )
    if not verdicts:
        sys.exit("there is no target for these cores")
    if not all(verdicts):
        sys.exit(f"{verdicts.count(False)} of {len(verdicts)} modelled targets missed")


def main() -> None:
    parser = argparse.ArgumentParser(prog="model", description=__doc__)
    parser.add_argument("architecture", choices=MODELS)
    parser.add_argument("subject", nargs="?", help="as in deoxys-ii-128/default/seal")
    parser.add_argument("lengths", nargs="*", default=["8K"], help="default: 8K")
    parser.add_argument("--cpus", help="llvm-mca's names of cores, with commas")
    parser.add_argument("--dump", type=Path, help="a file for the instructions run")
    parser.add_argument(
        "--record",
        action="store_true",
        help="save the report's figures; a subject is then any part of a name",
    )
    options = parser.parse_intermixed_args()
    if options.dump and (not options.subject or len(options.lengths) > 1):
        parser.error("--dump needs one subject and one length")
    if options.record and options.architecture != "arm":
        parser.error("the report models only Arm")

    model = MODELS[options.architecture]
    table = Table(model, options.cpus.split(",") if options.cpus else model.CPUS)
    if options.record:
        record(table, options.subject or "")
        return
    if not options.subject:
        check_targets(table)
        return
    for length in options.lengths:
        trace, _ = table.add(options.subject, length)
        if options.dump:
            options.dump.write_text("\n".join(trace) + "\n")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
