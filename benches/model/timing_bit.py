"""What the entry guard pays for Arm's data-independent timing bit, DIT.

A call that finds the bit clear sets it and restores it. One that finds it set, inside
`with_data_independent_timing`, only reads it. llvm-mca takes a write of the bit for an
ordinary instruction, which gives the least cost. If a write drains the pipeline,
nothing overlaps it. Refilling the pipeline is not modelled.
"""

import sys
from itertools import pairwise

import arm
import traced

CPU = arm.NEWEST
QEMU = arm.qemu(CPU)
CALLS = [
    ("aes-128-gcm/default/seal", "64"),
    ("aes-128-gcm/default/seal", "1500"),
    ("chacha20-poly1305/default/seal", "64"),
    ("deoxys-ii-128/default/seal", "64"),
    ("deoxys-ii-128/default/seal", "1500"),
]
REPEATS = 4


def writes(trace: list[str]) -> list[int]:
    """Where the bit is written."""
    return [i for i, insn in enumerate(trace) if insn.startswith("msr DIT")]


def in_a_row(trace: list[str]) -> float:
    """The cycles that one more call adds to a run of them."""
    return (arm.cycles(trace * REPEATS, CPU) - arm.cycles(trace, CPU)) / (REPEATS - 1)


def drained(trace: list[str]) -> int:
    """The same, if each write waits for all before it, and all after it wait too."""
    first = writes(trace)[0]
    lap = trace[first:] + trace[:first]
    cuts = [*writes(lap), len(lap)]
    return sum(arm.cycles(lap[start:end], CPU) for start, end in pairwise(cuts))


def show(program: str, subject: str, length: str) -> None:
    found_set, found_clear = (
        arm.disassemble(traced.record(QEMU, program, *flag, subject, length).blocks)
        for flag in (["--dit"], [])
    )
    if not writes(found_clear):
        sys.exit("set BITLANE_QEMU_DIT to qemu 10 or later: 7.2 hides the bit")
    if writes(found_set):
        sys.exit(f"{subject} wrote the bit, though it was set")
    figures = [in_a_row(found_set), in_a_row(found_clear), drained(found_clear)]
    print(f"{subject:32}{length:>6}", *(f"{figure:12.0f}" for figure in figures))


def main() -> None:
    program = arm.build()
    print(f"MODELLED on {CPU}, which is uncalibrated. Cycles for a call in a run:")
    columns = ["finds it set", "sets, least", "drained"]
    print(f"{'subject':32}{'bytes':>6}", *(f"{name:>12}" for name in columns))
    for subject, length in CALLS:
        show(program, subject, length)


if __name__ == "__main__":
    main()
