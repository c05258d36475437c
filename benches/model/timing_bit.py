"""What it would cost to set Arm's data-independent timing bit around each call.

llvm-mca takes a write of the bit for an ordinary instruction, which gives the least
cost. A core that makes the write wait, or that needs a barrier after it, also loses
the overlap of one call with the next. Refilling the pipeline is not modelled.
"""

import arm
import traced

CPU = "neoverse-v2"  # the only modelled core that has the bit
CALLS = [
    ("aes-128/default/encrypt", "16"),
    ("aes-128-gcm/default/seal", "64"),
    ("deoxys-ii-128/default/seal", "64"),
    ("deoxys-ii-128/default/seal", "1500"),
]
REPEATS = 8
# Asks whether the core has the bit, saves it and sets it; afterwards, restores it.
BEFORE = [
    "adrp x16, #0",
    "ldrb w16, [x16]",
    "cbz w16, #0",
    "mrs x17, DIT",
    "msr DIT, #1",
]
AFTER = ["cbz w16, #0", "msr DIT, x17"]


def in_a_row(trace: list[str]) -> float:
    """The cycles that one more call adds to a run of them."""
    return (arm.cycles(trace * REPEATS, CPU) - arm.cycles(trace, CPU)) / (REPEATS - 1)


def main() -> None:
    program = arm.build()
    print(f"MODELLED on {CPU}, which is uncalibrated. Cycles for a call:")
    print(f"{'subject':32}{'bytes':>6}{'as it is':>10}{'least':>8}{'drained':>9}")
    for subject, length in CALLS:
        plain = arm.disassemble(
            traced.record(arm.QEMU, program, subject, length).blocks
        )
        guarded = [*BEFORE, *plain, *AFTER]
        figures = f"{in_a_row(plain):10.0f}{in_a_row(guarded):8.0f}"
        print(f"{subject:32}{length:>6}{figures}{arm.cycles(guarded, CPU):9}")


if __name__ == "__main__":
    main()
