"""The plots, as SVG."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import-not-found,unused-ignore]
from figures import Figures, Series, Work
from matplotlib.figure import Figure  # type: ignore[import-not-found,unused-ignore]
from tables import title

TICKS = {16: "16", 256: "256", 4096: "4K", 65536: "64K", 1 << 20: "1M"}
# A library keeps its colour in every panel, and the system's older build of it is dashed.
PEER_STYLES = {
    "aws-lc": ("#e69f00", "-"),
    "deoxysii": ("#56b4e9", "-"),
    "graviola": ("#56b4e9", "-"),
    "libgcrypt": ("#009e73", "--"),
    "libgcrypt-conda": ("#009e73", "-"),
    "morus-crate": ("#cc79a7", "-"),
    "openssl": ("#d55e00", "--"),
    "openssl-conda": ("#d55e00", "-"),
    "ring": ("#0072b2", "-"),
    "rustcrypto": ("#cc79a7", "-"),
}
# Each file's panels, and for each the AES rounds that a block cannot do without.
PLOTS: dict[str, dict[Work, int]] = {
    "aeads": {
        Work("deoxys-ii-256", "seal"): 32,
        Work("aes-128-gcm", "seal"): 10,
        Work("chacha20-poly1305", "seal"): 0,
        Work("colm127", "seal"): 20,
        Work("camellia-128-gcm", "seal"): 0,
        Work("morus-1280-128", "seal"): 0,
    },
    "modes": {
        Work("aes-128", "ctr"): 10,
        Work("aes-128-xts", "encrypt"): 10,
        Work("aes-128-ocb", "seal"): 10,
        Work("camellia-128", "ctr"): 0,
        Work("camellia-128-xts", "encrypt"): 0,
        Work("camellia-128-ocb", "seal"): 0,
        Work("aes-128-gcm-siv", "seal"): 10,
        Work("xchacha20-poly1305", "seal"): 0,
        Work("chacha20-poly1305", "stream"): 0,
    },
}
COLUMNS = 3


def curve(axes: Any, series: Series, **style: Any) -> None:
    lengths = sorted(series.cycles)
    axes.plot(lengths, [series.per_byte(length) for length in lengths], **style)


def panel(axes: Any, data: Figures, work: Work, rounds: int) -> None:
    ours = data.default(work)
    curve(axes, ours, label="bitlane", color="black", linewidth=2, zorder=3)
    for peer in data.peers(work):
        colour, dashes = PEER_STYLES[peer.name]
        curve(axes, peer, label=peer.whose, color=colour, linestyle=dashes, linewidth=1)
    if rounds:
        label = f"{rounds} AES rounds alone"
        axes.axhline(rounds * data.floor, label=label, color="grey", linestyle=":")
    axes.set(title=title(work), xscale="log", yscale="log")
    axes.set_xticks(list(TICKS), TICKS.values())
    axes.minorticks_off()
    axes.yaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=(1, 3)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.25)
    below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.1)}
    axes.legend(fontsize=8, ncols=2, frameon=False, **below)


def against_length(data: Figures, panels: dict[Work, int]) -> Any:
    rows = len(panels) // COLUMNS
    figure = Figure(figsize=(11, 0.4 + 3.6 * rows), layout="constrained")
    figure.suptitle("Measured cycles per byte, against bytes. Lower is better")
    places = figure.subplots(rows, COLUMNS).flat
    for axes, (work, rounds) in zip(places, panels.items(), strict=True):
        panel(axes, data, work, rounds)
    return figure


def draw(data: Figures, folder: Path) -> Iterator[Path]:
    # Text stays text, and the same data gives the same file.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "bitlane"})
    folder.mkdir(exist_ok=True)
    for name, panels in PLOTS.items():
        path = folder / f"{name}.svg"
        figure = against_length(data, panels)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
        yield path
