"""The tables, in Markdown. Bold marks a miss."""

import re
import string
from collections.abc import Callable, Iterable

from figures import BULK, Figures, Series, Target, Verdict

ARM_CORES = ["cortex-a53", "cortex-a57", "cortex-a72", "neoverse-n1", "neoverse-v2"]
HEADLINE = [
    ("Deoxys-II-128, sealing", "deoxys-ii-128", "seal"),
    ("COLM127, sealing", "colm127", "seal"),
    ("AES-128-GCM, sealing", "aes-128-gcm", "seal"),
    ("ChaCha20-Poly1305, sealing", "chacha20-poly1305", "seal"),
    # The mode in which libgcrypt is at its best.
    ("Camellia-128, counter mode", "camellia-128", "ctr"),
    ("GIFT-128, many blocks", "gift-128", "encrypt"),
    ("AES-128, many blocks", "aes-128", "encrypt"),
]


def table(heading: list[str], body: Iterable[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *body]
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in lines)


def number(value: float | None, missed: bool = False) -> str:
    if value is None:
        return ""
    digits = 3 if value < 0.1 else 2 if value < 10 else 1 if value < 100 else 0
    return (
        f"**{value:.{max(digits, 3 * (value < 1.1))}f}**"
        if missed
        else f"{value:.{digits}f}"
    )


def per_byte(series: Series | None, length: int = BULK) -> str:
    return number(series.per_byte(length) if series else None)


def short(subject: str) -> str:
    """A subject's name, without the usual backend."""
    algorithm, backend, operation = subject.split("/")
    return f"{algorithm} {operation}" + ("" if backend == "default" else f", {backend}")


def peers(data: Figures, algorithm: str, operation: str) -> str:
    found = data.peers(algorithm, operation)
    return "; ".join(f"{peer.name} {per_byte(peer)}" for peer in found)


def processor(data: Figures) -> str:
    return f"The measured figures are from an {data.processor}."


def headline(data: Figures) -> str:
    return table(
        ["algorithm", "bitlane", "peers in the same run"],
        (
            [title, per_byte(data.default(*subject)), peers(data, *subject)]
            for title, *subject in HEADLINE
        ),
    )


def verdict_on(verdicts: list[Verdict], target: Target) -> Verdict | None:
    algorithm, backend, operation = target.subject.split("/")
    yardstick = (target.yardstick.split("/") * 2)[1]
    name = f"{target.length} B : {target.limit:g} {yardstick}"
    for verdict in verdicts:
        its_algorithm, its_backend, its_operation = verdict.subject.split("/")
        same = (its_algorithm, its_operation, verdict.target) == (
            algorithm,
            operation,
            name,
        )
        if same and backend in ("default", its_backend):
            return verdict
    return None


def against(target: Target) -> str:
    """The unit of a target's limit. Floors and chains keep their count of rounds."""
    algorithm, peer = target.subject.split("/")[0], target.yardstick.split("/")
    if len(peer) == 1:
        return target.yardstick.replace("cycles", "cpb")
    if peer[1] == "default":
        return f"of {peer[0]}" if peer[0] != algorithm else f"of {peer[2]}"
    return f"of {peer[1]}" + ("" if peer[0] == algorithm else f"'s {peer[0]}")


def targets(data: Figures) -> str:
    """The operations of an algorithm that have the same target share a line."""
    groups: dict[tuple[str, int, str], list[Target]] = {}
    for target in data.targets:
        measured = any(verdict_on(sheet, target) for sheet in data.verdicts.values())
        if target.where == "x86_64" and measured:
            algorithm, backend, _ = target.subject.split("/")
            name = algorithm + ("" if backend == "default" else f", {backend}")
            limit = f"{target.limit:g} {against(target)}"
            groups.setdefault((name, target.length, limit), []).append(target)

    def figure(sheet: list[Verdict], target: Target) -> str:
        verdict = verdict_on(sheet, target)
        return number(verdict.figure, verdict.missed) if verdict else "-"

    def line(name: str, length: int, limit: str) -> list[str]:
        group = groups[name, length, limit]
        return [
            name,
            " / ".join(target.subject.split("/")[2] for target in group),
            str(length),
            limit,
            *(
                " / ".join(figure(sheet, target) for target in group)
                for sheet in data.verdicts.values()
            ),
        ]

    heading = ["algorithm", "operations", "bytes", "target", *data.verdicts]
    return table(heading, (line(*key) for key in sorted(groups, key=lambda k: k[0])))


def lengths(data: Figures) -> str:
    sizes = {"16 B": 16, "64 B": 64, "256 B": 256, "1500 B": 1500, "2033 B": 2033}
    sizes |= {"16 KiB": BULK, "1 MiB": 1 << 20, "10 MiB": 10 << 20}

    def line(algorithm: str) -> list[str]:
        forward = data.default(algorithm, data.forward(algorithm))
        names = ["open", "decrypt-many", "decrypt"]
        back = next(
            filter(None, (data.default(algorithm, name) for name in names)), None
        )
        key = data.default(algorithm, "key")
        return [
            algorithm,
            *(per_byte(forward, size) for size in sizes.values()),
            per_byte(back),
            per_byte(data.default(algorithm, "ad")),
            f"{key.cycles[0]:.0f}" if key else "",
        ]

    heading = ["algorithm", *sizes, "back, 16 KiB", "AD, 16 KiB", "key, cycles"]
    return table(heading, map(line, data.algorithms()))


def backends(data: Figures) -> str:
    def line(algorithm: str) -> list[str]:
        operation = data.forward(algorithm)
        by_name = {
            series.name: series for series in data.measured[algorithm, operation]
        }
        quoted = data.quoted.get((f"{algorithm}/default/{operation}", "znver3"))
        return [
            algorithm,
            per_byte(data.default(algorithm, operation)),
            per_byte(by_name.get("vaes") or by_name.get("avx2")),
            *(per_byte(by_name.get(name)) for name in ("aes-ni", "ssse3", "portable")),
            peers(data, algorithm, operation),
            f"{quoted[0]} {quoted[1]:g}" if quoted else "",
        ]

    heading = [
        "algorithm",
        "default",
        "vaes or avx2",
        "aes-ni",
        "ssse3",
        "portable",
        "peers in the run",
        "quoted, on Zen 3",
    ]
    chosen = {target.subject.split("/")[0] for target in data.targets}
    return table(heading, (line(name) for name in data.algorithms() if name in chosen))


GENERAL = {
    "ahead of": "Faster than each peer at 64 and 1500 bytes",
    "tails": "Up to 1 KiB, no length costs over 1.15 times a longer one",
    "siblings: narrow": "A 128-bit backend takes at most 2.2 times its sibling",
    "siblings: wide": "The wider backend is never slower, within 2%",
    "linear": "10 MiB costs what 1 MiB does, plus the memory",
    "set-up": "Key set-up and drop in 1,500 cycles a key",
}
WORST_SHOWN = 4


def general(data: Figures) -> str:
    """The targets that hold for every algorithm, with the worst of their misses."""

    def line(word: str, title: str, core: str) -> list[str]:
        verdicts = [v for v in data.verdicts[core] if word in v.target]
        missed = [v for v in verdicts if v.missed]
        worst: dict[str, str] = {}
        for v in sorted(missed, key=lambda v: -v.figure):
            algorithm, _, operation = v.subject.split("/")
            where = re.search(r"\d+ B(?: : ahead of \w+|$)", f"{v.target} {v.unit}")
            place = (
                f" at {where[0].replace(' : ahead of', ' against')}" if where else ""
            )
            text = f"{algorithm} {operation}{place}: {number(v.figure, True)}"
            worst.setdefault(algorithm.split("-")[0].rstrip(string.digits), text)
        count = f"{len(verdicts) - len(missed)} of {len(verdicts)}"
        return [title, core, count, "; ".join(list(worst.values())[:WORST_SHOWN])]

    heading = ["target", "on", "met in", "the worst misses, one for each family"]
    lines = (line(*item, core) for item in GENERAL.items() for core in data.verdicts)
    return table(heading, lines)


def core_name(core: str) -> str:
    return core.split("-")[1].upper()


def arm(data: Figures) -> str:
    def line(subject: str, length: int, cores: dict[str, float]) -> list[str]:
        # A yardstick that is a subject has a line of its own, and a cycle counts as 1.
        limits = {
            t.where: t.limit
            * data.modelled.get((t.yardstick, length), {}).get(t.where, 1)
            for t in data.targets
            if (t.subject, t.length) == (subject, length)
        }
        notes = {core: data.quoted.get((subject, core)) for core in ARM_CORES}
        return [
            short(subject),
            str(length),
            *(
                number(cores.get(c), c in limits and cores[c] > limits[c])
                for c in ARM_CORES
            ),
            "; ".join(
                f"{core_name(c)} {limits[c]:.4g}" for c in ARM_CORES if c in limits
            ),
            "; ".join(
                f"{core_name(c)} {q[1]:g} ({q[0]})" for c, q in notes.items() if q
            ),
        ]

    heading = [
        "subject",
        "bytes",
        "A53",
        "A57",
        "A72",
        "N1",
        "V2",
        "target",
        "published, quoted",
    ]
    lines = sorted(data.modelled.items())
    return table(
        heading, (line(*key, cores) for key, cores in lines if ARM_CORES[0] in cores)
    )


TABLES: dict[str, Callable[[Figures], str]] = {
    make.__name__: make
    for make in (processor, headline, targets, lengths, backends, general, arm)
}
