"""The file of modelled figures in `benches/data`."""

import traced

# Cycles per byte, by subject, bytes and core.
Lines = dict[tuple[str, str, str], str]

HEADING = "# MODELLED, not measured\n# subject\tbytes\tcore\tcycles per byte\n"


def update(fresh: Lines) -> None:
    """Saves `fresh`, and keeps the other lines."""
    path = traced.PACKAGE / "data" / "arm-model.tsv"
    saved = path.read_text().removeprefix(HEADING) if path.exists() else ""
    fields = (line.split("\t") for line in saved.splitlines())
    lines = {(a, b, c): figure for a, b, c, figure in fields} | fresh
    text = ("\t".join([*key, figure]) + "\n" for key, figure in sorted(lines.items()))
    path.write_text(HEADING + "".join(text))
