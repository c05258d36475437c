"""The aarch64 model."""

import os
import re
import sys

import cortex_a53
import llvm
import traced

CPUS = ["cortex-a53", "cortex-a57", "cortex-a72", "neoverse-n1", "neoverse-v2"]
EMULATOR = [
    os.environ.get("BITLANE_QEMU_DIT", "qemu-aarch64"),
    "-L",
    "/usr/aarch64-linux-gnu",
]
# Only this core has the SHA-3 extension, and with qemu 10 the timing bit.
NEWEST = "neoverse-v2"
CAVEAT = (
    "Against published figures the model is off by -19% to +9% on the A53, -54% to -1%\n"
    "on the A57 and -32% to -6% on the A72. The other cores are uncalibrated."
)
WRITEBACK_STORE = re.compile(r"^(st.*\[(x\d+|sp)[^[]*\])(!|, \S+)$")


def qemu(cpu: str) -> list[str]:
    # Without SVE, memcpy is the same on every core.
    return [*EMULATOR, "-cpu", "max,sve=off" if cpu == NEWEST else "cortex-a72"]


def build() -> str:
    # A directory of its own, since the toolchain with this target may be another one.
    options = ["--target=aarch64-unknown-linux-gnu", "--features=ring"]
    defaults = {
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
        "CARGO_TARGET_DIR": str(traced.PACKAGE.parent / "target" / "arm-model"),
    }
    return traced.build(options, defaults)


def disassemble(blocks: list[bytes]) -> list[str]:
    words = [block[i : i + 4] for block in blocks for i in range(0, len(block), 4)]
    unique = sorted(set(words))
    lines = llvm.disassemble(["-triple=aarch64", "-mattr=+all"], unique, "//")
    if len(lines) != len(unique):
        sys.exit("llvm-mc could not decode every instruction")
    text = dict(zip(unique, lines, strict=True))
    return [text[word] for word in words]


def correct(trace: list[str]) -> list[str]:
    """Fuses AESE+AESMC and AESD+AESIMC, and makes calls branches.

    llvm-mca charges a call 100 cycles.
    """
    out: list[str] = []
    for insn in trace:
        mix = re.fullmatch(r"aes(i?)mc (\S+), \2", insn)
        partner = mix and f"aes{'d' if mix[1] else 'e'} {mix[2]}, "
        if partner and out and re.fullmatch(rf"{partner}\S+", out[-1]):
            out[-1] += cortex_a53.FUSED
        else:
            out.append("b #0" if re.match(r"(bl|blr|br|ret)\b", insn) else insn)
    return out


def cycles(trace: list[str], cpu: str) -> int:
    trace = correct(trace)
    if cpu == "cortex-a53":
        return cortex_a53.cycles(trace)
    # llvm-mca makes a store's base update wait for the data, which serialises loops.
    trace = [WRITEBACK_STORE.sub(r"\1\nadd \2, \2, #1", insn) for insn in trace]
    if cpu == "cortex-a72":  # LLVM reuses the A57, whose AES round takes 3 cycles
        trace = [llvm.with_latency(i, 2) if i.startswith("aes") else i for i in trace]
    return llvm.cycles(["-mtriple=aarch64", f"-mcpu={cpu}", "-mattr=+all"], trace)
