"""The x86_64 model, for tuning VAES code on a machine without it."""

import functools
import os
import re
import subprocess
import sys

import llvm
import traced

CPUS = ["znver3", "icelake-server", "skylake-avx512"]
# Without ERMS and FSRM, memcpy avoids `rep movsb`, which llvm-mca cannot time.
QEMU = [os.environ.get("QEMU_X86_64", "qemu-x86_64"), "-cpu", "max,-erms,-fsrm"]
CAVEAT = (
    "The model schedules perfectly, so real cores are slower. To see by how much,\n"
    "compare it with `speed --cycles` for a core at hand."
)
UD2 = bytes([0x0F, 0x0B])  # never executed, so it can separate blocks
AES_ROUND = re.compile(r"^(v?)aes(?:enc|dec)(?:last)? ")
VECTOR_TRANSFER = re.compile(r"v?(mov|lddqu|broadcast[if]128|p?broadcast\w+ [^%])")
REWRITES = [
    # llvm-mca charges a call 100 cycles.
    (re.compile(r"^(notrack )?(call|ret|jmp).*"), "jmp 0"),
    # Real cores track the stack pointer at no cost.
    (re.compile(r"^pushq (%\w+)$"), r"movq \1, (%rsp)"),
    (re.compile(r"^popq (%\w+)$"), r"movq (%rsp), \1"),
    (re.compile(r"^endbr64"), "nop"),
]


def qemu(_cpu: str) -> list[str]:
    return QEMU


def build() -> str:
    banner = subprocess.check_output([QEMU[0], "--version"], text=True)
    version = re.search(r"version (\d+)", banner)
    if not version or int(version[1]) < 10:
        sys.exit("set QEMU_X86_64 to qemu 10 or later: 7.2 computes VAES wrongly")
    return traced.build([], {})


def disassemble(blocks: list[bytes]) -> list[str]:
    unique = sorted(set(blocks))
    lines = llvm.disassemble(["-triple=x86_64"], (b + UD2 for b in unique), "#")
    listings = "\n".join(lines).split("ud2")[:-1]
    if len(listings) != len(unique):
        sys.exit("llvm-mc could not decode every instruction")
    text = dict(zip(unique, listings, strict=True))
    return [line for block in blocks for line in text[block].strip().splitlines()]


@functools.cache
def correct(insn: str, cpu: str) -> str:
    for pattern, replacement in REWRITES:
        insn = pattern.sub(replacement, insn)
    if cpu.startswith("icelake"):
        # LLVM gives it Skylake's one AES unit. It has two, on the ports of MULPS.
        # The latency stays 4, where the real one is 3.
        insn = AES_ROUND.sub(r"\1mulps ", insn)
    return insn


def cycles(trace: list[str], cpu: str) -> int:
    target = ["-mtriple=x86_64", f"-mcpu={cpu}", "-mattr=+vaes"]
    return llvm.cycles(target, [correct(insn, cpu) for insn in trace])


@functools.cache
def round_cycles(cpu: str, chains: int) -> float:
    """The cycles of a 256-bit AES round in the model, among so many chains of them."""
    lap = [f"vaesenc %ymm15, %ymm{i}, %ymm{i}" for i in range(chains)]
    return (cycles(lap * 200, cpu) - cycles(lap * 100, cpu)) / (100 * chains)


def yardstick(name: str, cpu: str) -> float:
    """The cycles per byte of `floor(n)` or `chain(n)` with VAES."""
    kind, rounds = name.removesuffix(")").split("(")
    chains, size = {"floor": (12, 32), "chain": (1, 16)}[kind]
    return int(rounds) * round_cycles(cpu, chains) / size


def zen3_bound(trace: list[str]) -> float:
    """Zen 3 has four vector pipes, two of them for AES. Loads and moves need none."""
    vector = [i for i in trace if "mm" in i and not VECTOR_TRANSFER.match(i)]
    aes = sum(insn.startswith(("aes", "vaes")) for insn in vector)
    return max(aes / 2, len(vector) / 4)
