"""LLVM's disassembler and its model of processors."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable

BIN = os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")
PIECE, LEAD = 16384, 1024  # in instructions


def run(tool: str, arguments: list[str], lines: Iterable[str]) -> str:
    done = subprocess.run(
        [f"{BIN}/{tool}", *arguments],
        input="\n".join(lines) + "\n",
        text=True,
        capture_output=True,
        check=False,
    )
    if done.returncode or "invalid instruction encoding" in done.stderr:
        sys.exit(f"{tool} failed:\n{done.stderr[:2000]}")
    return done.stdout


def disassemble(target: list[str], pieces: Iterable[bytes], comment: str) -> list[str]:
    """The instructions in the pieces of code, with single spaces and no comments."""
    code = (" ".join(map(hex, piece)) for piece in pieces)
    listing = run("llvm-mc", [*target, "--disassemble"], code)
    lines = (" ".join(line.split(comment)[0].split()) for line in listing.splitlines())
    return [line for line in lines if line and not line.startswith(".")]


def cycles(target: list[str], trace: list[str]) -> int:
    """The cycles that llvm-mca gives the trace, run once as straight-line code.

    Its own time grows with the square of the latencies that we set. So it takes a
    piece at a time, after the end of the piece before, which fills the pipeline.
    """
    total = whole(target, trace[:PIECE])
    for start in range(PIECE, len(trace), PIECE):
        lead = trace[start - LEAD : start]
        total += whole(target, lead + trace[start : start + PIECE])
        total -= whole(target, lead)
    return total


def whole(target: list[str], trace: list[str]) -> int:
    views = ["-iterations=1", "-all-views=0", "-summary-view"]
    report = run("llvm-mca", [*target, *views], trace)
    total = re.search(r"Total Cycles:\s+(\d+)", report)
    if not total:
        sys.exit(f"llvm-mca gave no total:\n{report[:2000]}")
    return int(total[1])


def with_latency(instruction: str, latency: int) -> str:
    """Makes llvm-mca use this latency in place of its own."""
    return f"# LLVM-MCA-LATENCY {latency}\n{instruction}\n# LLVM-MCA-LATENCY"
