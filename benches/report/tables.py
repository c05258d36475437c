"""The tables, in Markdown. Bold marks a miss."""

from collections.abc import Callable, Iterable

from figures import BULK, Figures, Series, Target, Verdict

ARM_CORES = ["cortex-a53", "cortex-a57", "cortex-a72", "neoverse-n1", "neoverse-v2"]
HEADLINE = [
    ("Deoxys-II-128, sealing", "deoxys-ii-128"),
    ("COLM127, sealing", "colm127"),
    ("AES-128-GCM, sealing", "aes-128-gcm"),
    ("ChaCha20-Poly1305, sealing", "chacha20-poly1305"),
    ("Camellia-128, many blocks", "camellia-128"),
    ("GIFT-128, many blocks", "gift-128"),
    ("AES-128, many blocks", "aes-128"),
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


def peers(data: Figures, algorithm: str) -> str:
    found = data.peers(algorithm, data.forward(algorithm))
    return "; ".join(f"{peer.name} {per_byte(peer)}" for peer in found)


def processor(data: Figures) -> str:
    return f"The measured figures are from an {data.processor}."


def headline(data: Figures) -> str:
    return table(
        ["algorithm", "bitlane", "peers in the same run"],
        (
            [title, per_byte(data.default(name, data.forward(name))), peers(data, name)]
            for title, name in HEADLINE
        ),
    )


def verdict_on(data: Figures, target: Target) -> Verdict | None:
    algorithm, backend, operation = target.subject.split("/")
    yardstick = (target.yardstick.split("/") * 2)[1]
    name = f"{target.length} B : {target.limit:g} {yardstick}"
    for verdict in data.verdicts:
        its_algorithm, its_backend, its_operation = verdict.subject.split("/")
        same = (its_algorithm, its_operation, verdict.target) == (
            algorithm,
            operation,
            name,
        )
        if same and backend in ("default", its_backend):
            return verdict
    return None


def on_zen_3(data: Figures, target: Target) -> str:
    """The model's figure, in the unit of the target's limit."""
    figure = data.modelled.get((target.subject, target.length), {}).get("znver3")
    kind, _, rounds = target.yardstick.removesuffix(")").partition("(")
    if figure is None or "/" in kind:
        return ""
    if rounds:
        one = data.modelled[f"aes-round/{kind}/one-block", 16]["znver3"] / 16
        figure /= int(rounds) * one
    return number(figure, figure > target.limit)


def targets(data: Figures) -> str:
    """The operations of an algorithm that have the same kind of target share a line."""
    groups: dict[tuple[str, str, int, str], list[Target]] = {}
    for target in data.targets:
        if target.where in ("x86_64", "znver3"):
            algorithm, backend, _ = target.subject.split("/")
            peer = target.yardstick.split("/")
            if len(peer) == 1:
                against = target.yardstick.replace("cycles", "cpb").split("(")[0]
            elif peer[1] == "default":
                against = peer[0] if peer[0] != algorithm else "its sibling"
            else:
                against = peer[1] if peer[0] == algorithm else f"{peer[1]}'s {peer[0]}"
            groups.setdefault((algorithm, backend, target.length, against), []).append(
                target
            )

    def line(key: tuple[str, str, int, str], group: list[Target]) -> list[str]:
        algorithm, backend, length, against = key
        verdicts = [verdict_on(data, target) for target in group]
        measured = [number(v.figure, v.missed) if v else "" for v in verdicts]
        modelled = [on_zen_3(data, target) for target in group]
        limits = [
            f"{t.limit:g} {t.yardstick}"
            if against in ("floor", "chain")
            else f"{t.limit:g}"
            for t in group
        ]
        unit = (
            ""
            if against in ("floor", "chain")
            else " cpb"
            if against == "cpb"
            else f" of {against}"
        )
        return [
            algorithm + ("" if backend == "default" else f", {backend}"),
            " / ".join(target.subject.split("/")[2] for target in group),
            str(length),
            " / ".join(limits if len(set(limits)) > 1 else limits[:1]) + unit,
            *(
                " / ".join(cell or "-" for cell in cells) if any(cells) else ""
                for cells in (measured, modelled)
            ),
        ]

    heading = [
        "algorithm",
        "operations",
        "bytes",
        "target",
        "measured",
        "Zen 3, modelled",
    ]
    return table(heading, (line(*item) for item in sorted(groups.items())))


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
            *(per_byte(by_name.get(name)) for name in ("aes-ni", "ssse3", "portable")),
            peers(data, algorithm),
            f"{quoted[0]} {quoted[1]:g}" if quoted else "",
        ]

    heading = [
        "algorithm",
        "default",
        "aes-ni",
        "ssse3",
        "portable",
        "peers in the run",
        "quoted, on Zen 3",
    ]
    chosen = {target.subject.split("/")[0] for target in data.targets}
    return table(heading, (line(name) for name in data.algorithms() if name in chosen))


def traffic(data: Figures) -> str:
    tails = [v for v in data.verdicts if v.target == "tails"]
    packets = [v for v in data.verdicts if "ahead of" in v.target]
    worst: dict[str, Verdict] = {}
    for verdict in sorted(tails, key=lambda v: v.figure):
        if verdict.missed:
            worst[verdict.subject.split("/")[0]] = verdict

    def name(verdict: Verdict) -> str:
        return " ".join(verdict.subject.split("/")[::2])

    def met(verdicts: list[Verdict]) -> str:
        return f"{sum(not v.missed for v in verdicts)} of {len(verdicts)}"

    behind = (
        [name(v), v.target.replace(" : ahead of", ","), number(v.figure, True)]
        for v in packets
        if v.missed
    )
    costly = (
        [name(v), f"{number(v.figure, True)} {v.unit}"]
        for _, v in sorted(worst.items())
    )
    return "\n\n".join(
        [
            f"At 64 and 1500 bytes, ours is ahead in {met(packets)} races with a peer. It loses these:",
            table(["subject", "length and peer", "times the peer"], behind),
            (
                f"In {met(tails)} operations, no length up to 1 KiB costs over 1.15 times a longer one. "
                "The worst of each other algorithm:"
            ),
            table(["subject", "cost"], costly),
        ]
    )


def arm(data: Figures) -> str:
    def line(subject: str, length: int, cores: dict[str, float]) -> list[str]:
        limits = {
            t.where: t.limit
            for t in data.targets
            if (t.subject, t.length) == (subject, length)
        }
        notes = {core: data.quoted.get((subject, core)) for core in ARM_CORES}
        return [
            short(subject),
            str(length),
            *(number(cores[c], cores[c] > limits.get(c, cores[c])) for c in ARM_CORES),
            "; ".join(
                f"{c[-3:].upper()} {limits[c]:g}" for c in ARM_CORES if c in limits
            ),
            "; ".join(
                f"{c[-3:].upper()} {q[1]:g} ({q[0]})" for c, q in notes.items() if q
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
    for make in (processor, headline, targets, lengths, backends, traffic, arm)
}
