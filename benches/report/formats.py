"""How tables and numbers are written."""

from collections.abc import Iterable

# A ratio repeats within about 3%, so only a higher one than this is marked.
TIED = 1.03


def table(heading: list[str], body: Iterable[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *body]
    return "\n".join(
        "|" + "".join(f" {cell} |" if cell else " |" for cell in line) for line in lines
    )


def number(value: float) -> str:
    digits = 3 if value < 0.1 else 2 if value < 10 else 1 if value < 100 else 0
    return f"{value:,.{digits}f}"


def ratio(ours: float, theirs: float) -> str:
    """Bold if ours is behind."""
    text = number(ours / theirs)
    return f"**{text}**" if float(text) > TIED else text


def beside(ours: float, theirs: float | None) -> str:
    """Our figure, and in brackets its ratio to theirs."""
    return number(ours) + (f" ({ratio(ours, theirs)})" if theirs else "")


def span(values: list[float]) -> str:
    """From the least to the most, in whole numbers."""
    ends = dict.fromkeys(f"{value:,.0f}" for value in (min(values), max(values)))
    return " to ".join(ends)


def size(length: int) -> str:
    return f"{length // 1024} KiB" if length % 1024 == 0 else f"{length} B"
