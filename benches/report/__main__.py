"""Writes the manual's tables and plots of speed from the files in benches/data."""

import re
import sys
from pathlib import Path

import figures
import plots
import tables

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", "docs/ecosystem.md", "docs/performance.md"]
GENERATED = re.compile(r"(<!-- report: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def main() -> None:
    data = figures.load()

    def fill(place: re.Match[str]) -> str:
        return f"{place[1]}{tables.TABLES[place[2]](data)}\n{place[3]}"

    for page in PAGES:
        path = ROOT / page
        path.write_text(GENERATED.sub(fill, path.read_text()))
        print(f"wrote {page}")
    for path in plots.draw(data, ROOT / "docs" / "plots"):
        print(f"wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
