"""Builds the `traced` program, and records what it executes between its marks."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
MARK = "trace_mark"
# "0xADDRESS:  CODE  text", where CODE is one word on Arm, and bytes on x86.
TRANSLATED = re.compile(r"0x[0-9a-f]+: +((?:[0-9a-f]{2,8} )*[0-9a-f]{2,8})\b")


@dataclass(frozen=True)
class Recording:
    subject: str
    length: int  # 0 for key set-up
    blocks: list[bytes]  # the machine code of each basic block, in the order run


def build(options: list[str], defaults: dict[str, str]) -> str:
    """Builds with cargo's `options`, over `defaults` for the environment."""
    command = ["cargo", "build", "--release", "--bin=traced", *options]
    done = subprocess.run(
        [*command, "--message-format=json-render-diagnostics"],
        cwd=PACKAGE,
        env=defaults | dict(os.environ),
        stdout=subprocess.PIPE,
        check=False,
    )
    if done.returncode:
        sys.exit(f"`{' '.join(command)}` failed")
    messages = map(json.loads, done.stdout.splitlines())
    return str(next(m["executable"] for m in messages if m.get("executable")))


def record(qemu: list[str], program: str, *arguments: str) -> Recording:
    read, write = os.pipe()
    log = ["-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{write}"]
    with subprocess.Popen(
        [*qemu, *log, program, *arguments],
        pass_fds=[write],
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        os.close(write)
        with open(read) as lines:
            stretches = between_marks(lines)
        output, _ = process.communicate()
    if process.returncode:
        sys.exit(f"traced failed with status {process.returncode}")
    if len(stretches) != 2:
        sys.exit(f"expected two calls to {MARK}(); is the program stripped?")
    name, size = output.split()
    return Recording(name, int(size), stretches[0])


def between_marks(log: Iterable[str]) -> list[list[bytes]]:
    """The blocks that run after each mark, from qemu's log."""
    code: dict[str, bytes] = {}
    stretches: list[list[bytes]] = []
    fresh, in_mark = b"", False
    for line in log:
        if line.startswith("Trace"):  # "Trace 0: HOST [../PC/..] symbol": a block runs
            _, _, block, _, *symbol = line.split()
            if fresh:
                code[block], fresh = fresh, b""
            was_in_mark, in_mark = in_mark, symbol == [MARK]
            if in_mark and not was_in_mark:
                stretches.append([])
            elif stretches and not in_mark:
                stretches[-1].append(code[block])
        elif translated := TRANSLATED.match(line):
            fresh += b"".join(bytes.fromhex(w)[::-1] for w in translated[1].split())
        elif line.startswith("Disassembler disagrees"):
            sys.exit("qemu's log lacks part of a block of code")
    return stretches
