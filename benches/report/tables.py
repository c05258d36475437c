"""The generated parts of the pages, in Markdown. A page names each by its function."""

from collections.abc import Callable
from fnmatch import fnmatch

from figures import BULK, MODEL_ERROR, Figures, Quoted, Work, work_of
from formats import beside, number, ratio, size, span, table

HEADLINE = {
    "Deoxys-II-256": Work("deoxys-ii-256", "seal"),
    "AES-128-GCM": Work("aes-128-gcm", "seal"),
    "AES-128-GCM-SIV": Work("aes-128-gcm-siv", "seal"),
    "AES-128-OCB": Work("aes-128-ocb", "seal"),
    "ChaCha20-Poly1305": Work("chacha20-poly1305", "seal"),
    "AES-128-XTS": Work("aes-128-xts", "encrypt"),
    "AES-128-CTR": Work("aes-128", "ctr"),
    "Camellia-128-CTR": Work("camellia-128", "ctr"),
    "GIFT-128, many blocks": Work("gift-128", "encrypt"),
}
# The operation that undoes each.
INVERSE = {"seal": "open", "encrypt": "decrypt", "encrypt-many": "decrypt-many"}
# The algorithms whose keys share a line, as patterns.
KEY_FAMILIES = {
    "AES": "aes-???",
    "AES-GCM": "aes-*-gcm",
    "AES-GCM-SIV": "aes-*-gcm-siv",
    "AES-OCB": "aes-*-ocb",
    "AES-XTS": "aes-*-xts",
    "Camellia": "camellia-???",
    "Camellia-GCM": "camellia-*-gcm",
    "Camellia-OCB": "camellia-*-ocb",
    "Camellia-XTS": "camellia-*-xts",
    "ChaCha20-Poly1305": "*chacha20-poly1305",
    "COLM": "colm*",
    "Deoxys": "deoxys-*",
    "GIFT": "gift*",
    "LightMAC-AES": "lightmac-aes-*",
    "LightMAC-GIFT": "lightmac-gift-*",
    "MORUS": "morus-*",
    "SKINNY": "skinny-*",
    "SUNDAE-AES": "sundae-aes-*",
    "SUNDAE-GIFT": "sundae-gift-*",
}
# Those of processors that lack the default.
BACKENDS = ["vaes or avx2", "aes-ni", "ssse3", "portable"]
# The operations that go through RustCrypto's crates for modes.
FOREIGN_MODES = {
    "`ctr`, with `Ctr128BE`": "ctr-crate",
    "`cbc`, encrypting": "cbc",
    "`cbc`, decrypting": "cbc-decrypt",
    "`cfb-mode`, encrypting": "cfb",
    "`cfb-mode`, decrypting": "cfb-decrypt",
    "`xts-mode`, encrypting": "xts",
    "`xts-mode`, decrypting": "xts-decrypt",
    "`ocb3`, sealing": "ocb3-seal",
    "`ocb3`, opening": "ocb3-open",
}
ARM_CORES = ["cortex-a53", "neoverse-n1", "neoverse-v2"]


def title(work: Work) -> str:
    renamed = {"ctr": f"{work.algorithm}-ctr", "stream": "chacha20"}
    return renamed.get(work.operation, work.algorithm)


def core_name(core: str) -> str:
    family, model = core.split("-")
    return f"{family.capitalize()}{'-' if family == 'cortex' else ' '}{model.upper()}"


def machine(data: Figures) -> str:
    return f"The measured figures are from one processor: {data.machine}."


def peers(data: Figures) -> str:
    releases = {(p.name, p.whose) for work in data.measured for p in data.peers(work)}
    rustcrypto = sorted(whose for name, whose in releases if name == "rustcrypto")
    others = sorted((w for name, w in releases if name != "rustcrypto"), key=str.lower)
    return (
        f"The peers are {', '.join(others)}, and these crates of RustCrypto's"
        f" or for its ciphers: {', '.join(rustcrypto)}."
    )


def headline(data: Figures) -> str:
    def line(name: str, work: Work) -> list[str]:
        best = data.best_peer(work, BULK)
        assert best, f"{name} has no peer"
        ours, theirs = data.default(work).per_byte(BULK), best.per_byte(BULK)
        return [name, number(ours), number(theirs), best.whose]

    heading = ["algorithm", "bitlane", "the best peer", "its name"]
    return table(heading, (line(*item) for item in HEADLINE.items()))


def cost(data: Figures, work: Work, length: int) -> str:
    """Our cycles per byte beside the best peer's, or nothing if there is no such work."""
    if work not in data.measured:
        return ""
    best = data.best_peer(work, length)
    theirs = best.per_byte(length) if best else None
    return beside(data.default(work).per_byte(length), theirs)


def by_length(
    data: Figures, works: list[Work], middle: int, others: dict[str, dict[str, str]]
) -> str:
    """`others` has further columns, and for each the operation to show beside a row's."""
    lengths = [64, middle, BULK]

    def line(work: Work) -> list[str]:
        best = data.best_peer(work, BULK)
        related = (column.get(work.operation, "") for column in others.values())
        return [
            title(work),
            *(cost(data, work, length) for length in lengths),
            *(cost(data, Work(work.algorithm, name), BULK) for name in related),
            best.whose if best else "",
        ]

    heading = ["algorithm", *map(size, lengths), *others, "the best peer at 16 KiB"]
    return table(heading, map(line, sorted(works, key=title)))


def aeads(data: Figures) -> str:
    works = [work for work in data.measured if work.operation in ("seal", "tag")]
    return by_length(data, works, 1500, {"opening 16 KiB": INVERSE})


def ciphers(data: Figures) -> str:
    def is_shown(work: Work) -> bool:
        if work.operation == "encrypt":
            return Work(work.algorithm, "encrypt-many") not in data.measured
        return work.operation in ("encrypt-many", "ctr", "stream")

    others = {"decrypting 16 KiB": INVERSE, "chained": {"encrypt": "chained"}}
    return by_length(data, list(filter(is_shown, data.measured)), 4096, others)


def per_backend(data: Figures, work: Work) -> dict[str, float]:
    """Our cycles per byte in bulk, on each backend that the algorithm has."""
    ours = (series for series in data.measured[work] if not series.is_peer)
    figures = {series.name: series.per_byte(BULK) for series in ours}
    # An algorithm has at most one of these two, so they share a column.
    for backend in figures.keys() & {"vaes", "avx2"}:
        figures[BACKENDS[0]] = figures[backend]
    return figures


def backends(data: Figures) -> str:
    def line(work: Work) -> list[str]:
        default, figures = data.default(work).name, per_backend(data, work)
        others = (number(figures[b]) if b in figures else "" for b in BACKENDS)
        return [title(work), f"{number(figures[default])} with {default}", *others]

    works = (
        work
        for work in data.measured
        if work.operation in INVERSE and "portable" in per_backend(data, work)
    )
    return table(["algorithm", "default", *BACKENDS], map(line, works))


def camellia(data: Figures) -> str:
    def line(mode: str, operation: str) -> list[str]:
        work = Work("camellia-128", operation)
        best, figures = data.best_peer(work, BULK), per_backend(data, work)
        assert best, f"{mode} has no peer"
        names = [data.default(work).name, *BACKENDS]
        cells = (ratio(figures[name], best.per_byte(BULK)) for name in names)
        return [mode, *cells, best.whose]

    modes = {"CBC encryption": "cbc", "CFB encryption": "cfb", "CMAC": "cmac"}
    heading = ["Camellia-128 in", "default", *BACKENDS, "the best peer"]
    return table(heading, (line(*mode) for mode in modes.items()))


def foreign_modes(data: Figures) -> str:
    def line(mode: str, operation: str) -> list[str]:
        work = Work("aes-128", operation)
        ours, [theirs] = data.default(work), data.peers(work)
        return [mode, *(ratio(ours.cycles[n], theirs.cycles[n]) for n in (512, BULK))]

    lines = (line(*mode) for mode in FOREIGN_MODES.items())
    return table(["mode", "512 B", "16 KiB"], lines)


def batches(data: Figures) -> str:
    def line(algorithm: str, prefix: str, lengths: str) -> list[str]:
        works = (Work(algorithm, f"{prefix}-{way}") for way in ("seal", "open"))
        gains = (1 / data.verdict(work, "default").figure for work in works)
        return [algorithm, lengths, *(f"{gain:.1f}" for gain in gains)]

    return table(
        ["algorithm", "messages", "sealing", "opening"],
        [
            line("deoxys-ii-128", "gateway-64", "64 B"),
            line("sundae-aes-96", "gateway", "16 to 256 B"),
            line("sundae-gift-96", "gateway", "16 to 256 B"),
        ],
    )


def keys(data: Figures) -> str:
    families: dict[str, list[Work]] = {family: [] for family in KEY_FAMILIES}
    for work in (work for work in data.measured if work.operation == "key"):
        matching = (f for f, p in KEY_FAMILIES.items() if fnmatch(work.algorithm, p))
        families[next(matching)].append(work)
    return table(
        ["key", "bytes", "cycles"],
        (
            [
                family,
                span([data.verdict(work, "size").figure for work in works]),
                span([data.default(work).cycles[0] for work in works]),
            ]
            for family, works in families.items()
        ),
    )


def new_keys(data: Figures) -> str:
    def line(work: Work) -> list[str]:
        best = data.best_peer(work, 64)
        assert best, f"{work.algorithm} has no peer"
        ours = data.default(work).cycles[64]
        return [work.algorithm, beside(ours, best.cycles[64]), best.whose]

    works = (work for work in data.measured if work.operation == "key-and-seal")
    return table(["algorithm", "cycles", "the best peer"], map(line, works))


def targets(data: Figures) -> str:
    missed = sum(verdict.verdict == "MISSED" for verdict in data.verdicts)
    return f"This recording misses {missed} of the {len(data.verdicts)} targets that it measured."


def build_time(data: Figures) -> str:
    yardstick = data.build_seconds["aes-gcm"]
    return table(
        ["dependency", "seconds", "times that of `aes-gcm`"],
        (
            [f"`{package}`", f"{seconds:.0f}", f"{seconds / yardstick:.1f}"]
            for package, seconds in data.build_seconds.items()
        ),
    )


def quoted(data: Figures) -> str:
    def line(entry: Quoted) -> list[str]:
        work = work_of(entry.subject)
        ours = per_backend(data, work)[BACKENDS[0]]
        return [title(work), number(ours), f"{entry.figure:g}", entry.whose]

    entries = (entry for entry in data.quoted if entry.core == "znver3")
    return table(["algorithm", "bitlane", "quoted", "for"], map(line, entries))


def model_error(_: Figures) -> str:
    errors = " and by ".join(
        f"{low - 1:+.0%} to {high - 1:+.0%} on the {core_name(core)}"
        for core, (low, high) in MODEL_ERROR.items()
    )
    return (
        f"Against published measurements of other code, the model is off by {errors}."
    )


def arm_beside_ring(data: Figures) -> str:
    def line(rings: str, length: int) -> list[str]:
        ours = data.modelled[rings.replace("/ring/", "/default/"), length]
        theirs = data.modelled[rings, length]
        cells = (beside(ours[core], theirs[core]) for core in ARM_CORES)
        return [" ".join(work_of(rings)), size(length), *cells]

    lines = (line(*key) for key in sorted(data.modelled) if "/ring/" in key[0])
    return table(["modelled", "length", *map(core_name, ARM_CORES)], lines)


def arm_published(data: Figures) -> str:
    def line(entry: Quoted) -> list[str]:
        longest = max(key for key in data.modelled if key[0] == entry.subject)
        ours = number(data.modelled[longest][entry.core])
        name = " ".join(work_of(entry.subject))
        return [name, core_name(entry.core), ours, f"{entry.figure:,g}", entry.whose]

    entries = sorted(entry for entry in data.quoted if entry.core in MODEL_ERROR)
    heading = ["subject", "core", "bitlane, modelled", "published", "by"]
    return table(heading, map(line, entries))


PARTS: list[Callable[[Figures], str]] = [
    machine,
    peers,
    headline,
    aeads,
    ciphers,
    backends,
    camellia,
    foreign_modes,
    batches,
    keys,
    new_keys,
    targets,
    build_time,
    quoted,
    model_error,
    arm_beside_ring,
    arm_published,
]
TABLES = {make.__name__: make for make in PARTS}
