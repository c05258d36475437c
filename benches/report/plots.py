"""The plots, as SVG."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import-not-found,unused-ignore]
from figures import BULK, MODEL_ERROR, Figures, Series
from matplotlib.figure import Figure  # type: ignore[import-not-found,unused-ignore]
from tables import number, short

OURS, SECOND, GREY = "#0072b2", "#e69f00", "#777777"
PEER_COLOURS = ["#d55e00", "#009e73", "#cc79a7"]
BACKEND_DASHES = {"ssse3": (4, 2), "portable": (1, 2)}
TICKS = {16: "16", 256: "256", 4096: "4K", 65536: "64K", 1 << 20: "1M", 10 << 20: "10M"}

# An algorithm, an operation, the AES rounds that bound a block, and whose peers to show.
Panel = tuple[str, str, tuple[str, int] | None, str | None]
AEADS: list[Panel] = [
    ("deoxys-ii-128", "seal", ("floor", 28), None),
    ("deoxys-i-128", "seal", ("floor", 14), None),
    ("colm127", "seal", ("floor", 20), "aes-128-gcm-siv"),
    ("aes-128-gcm", "seal", ("floor", 10), None),
    ("chacha20-poly1305", "seal", None, None),
    ("camellia-128-gcm", "seal", None, None),
    ("morus-1280-128", "seal", None, None),
    ("sundae-aes-96", "seal", ("chain", 20), None),
    ("sundae-gift-96", "seal", None, None),
]
OTHERS: list[Panel] = [
    ("aes-128", "encrypt", ("floor", 10), None),
    ("camellia-128", "encrypt", None, None),
    ("camellia-128", "ctr", None, None),
    ("gift-128", "encrypt", None, None),
    ("gift-64", "encrypt", None, None),
    ("skinny-128-128", "encrypt", None, None),
    ("skinny-64-128", "encrypt", None, None),
    ("lightmac-aes-128", "tag", ("floor", 20), None),
    ("lightmac-gift-128", "tag", None, None),
]
# An algorithm, its serial operation, and its parallel one.
SERIAL_AND_PARALLEL = [
    *(
        (cipher, "chained", "encrypt")
        for cipher in (
            "aes-128",
            "camellia-128",
            "gift-128",
            "gift-64",
            "skinny-128-128",
            "skinny-64-128",
        )
    ),
    ("sundae-aes-96", "seal", "seal-16"),
    ("sundae-gift-96", "seal", "seal-16"),
]


def curve(axes: Any, series: Series, **style: Any) -> None:
    lengths = list(series.cycles)
    axes.plot(lengths, [series.per_byte(length) for length in lengths], **style)


def against_length(data: Figures, panels: list[Panel]) -> Any:
    figure = Figure(figsize=(11, 9.5), layout="constrained")
    figure.suptitle("Cycles per byte against length, measured. Lower is better")
    for axes, (algorithm, operation, bound, rival) in zip(
        figure.subplots(3, 3).flat, panels, strict=True
    ):
        for series in data.measured[algorithm, operation]:
            if series.kind == "default":
                curve(
                    axes,
                    series,
                    label=f"bitlane, {series.name}",
                    color=OURS,
                    linewidth=2.2,
                    zorder=3,
                )
            elif series.name in BACKEND_DASHES:
                curve(
                    axes,
                    series,
                    label=f"bitlane, {series.name}",
                    color=OURS,
                    linewidth=1,
                    dashes=BACKEND_DASHES[series.name],
                )
        for peer, colour in zip(
            data.peers(rival or algorithm, operation), PEER_COLOURS, strict=False
        ):
            curve(axes, peer, label=f"{peer.name} {rival or ''}", color=colour)
        if bound:
            kind, rounds = bound
            axes.axhline(
                rounds * data.round_cycles(kind),
                label=f"{kind}({rounds})",
                color=GREY,
                linewidth=1,
            )
        axes.set(title=f"{algorithm} {operation}", xscale="log", yscale="log")
        axes.set_xticks(list(TICKS), TICKS.values())
        axes.minorticks_off()
        axes.yaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=(1, 3)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set_ylim(top=axes.get_ylim()[1] * 3)
        axes.grid(alpha=0.25)
        axes.legend(
            fontsize=7, loc="upper right", ncols=2, columnspacing=0.8, frameon=False
        )
    return figure


def pairs(
    title: str, legend: tuple[str, str], rows: dict[str, tuple[float, float]]
) -> Any:
    """Two bars for each row, on a logarithmic scale."""
    figure = Figure(figsize=(9, 1.3 + 0.42 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for side, colour in enumerate((OURS, SECOND)):
        values = [pair[side] for pair in rows.values()]
        places = [row + 0.4 * side - 0.2 for row in range(len(rows))]
        bars = axes.barh(places, values, height=0.38, color=colour, label=legend[side])
        axes.bar_label(bars, [number(value) for value in values], padding=3, fontsize=8)
    axes.set(title=title, xscale="log", xlabel="cycles per byte; lower is better")
    axes.set_yticks(range(len(rows)), rows)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlim(right=axes.get_xlim()[1] * 1.5)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def arm(data: Figures) -> Any:
    rows = {
        f"{short(subject)}, {core[-3:].upper()}": (
            cores[core],
            data.quoted[subject, core][1],
        )
        for (subject, length), cores in sorted(data.modelled.items())
        for core in MODEL_ERROR
        if length and core in cores and (subject, core) in data.quoted
    }
    errors = ", ".join(
        f"{low - 1:+.0%} to {high - 1:+.0%} on the {core[-3:].upper()}"
        for core, (low, high) in list(MODEL_ERROR.items())[:2]
    )
    title = f"Arm: a MODEL of ours, beside others' measurements\nThe model is off by {errors}"
    return pairs(title, ("bitlane, modelled", "published, quoted"), rows)


def serial_and_parallel(data: Figures) -> Any:
    def cost(algorithm: str, operation: str) -> float:
        series = data.default(algorithm, operation)
        assert series, f"{algorithm} {operation} was not measured"
        return series.cycles[BULK] / BULK

    rows = {
        name: (cost(name, parallel), cost(name, serial))
        for name, serial, parallel in SERIAL_AND_PARALLEL
    }
    legend = (
        "parallel: many blocks, or 16 messages",
        "serial: a chain of blocks, or one message",
    )
    return pairs("Parallel beside serial at 16 KiB, measured", legend, rows)


def draw(data: Figures, folder: Path) -> Iterator[Path]:
    # Text stays text, and the same data gives the same file.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "bitlane"})
    folder.mkdir(exist_ok=True)
    for name, figure in {
        "aeads": against_length(data, AEADS),
        "ciphers": against_length(data, OTHERS),
        "arm": arm(data),
        "serial": serial_and_parallel(data),
    }.items():
        figure.savefig(folder / f"{name}.svg", metadata={"Date": None, "Creator": None})
        yield folder / f"{name}.svg"
