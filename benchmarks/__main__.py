"""Run the benchmarks, and write their tables."""

import argparse
import datetime
import platform
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks import automatic, counting, measure, races, searches, solvers, walks
from benchmarks.instances import crosses, packing
from benchmarks.measure import Rows, run_trial

TABLES: list[Callable[[], Rows]] = [
    counting.counts,
    counting.other_counts,
    counting.other_lattices,
    counting.listing,
    counting.growth,
    automatic.many_names,
    automatic.empty_cache,
    automatic.no_target,
    searches.beam,
    searches.records,
    races.first_layout,
    races.optima,
    searches.boards,
    races.other_pieces,
    walks.sieve,
    walks.coverage,
    searches.two_tetrads,
    solvers.full_size,
    solvers.scored,
    solvers.setters_rules,
]
REPORT = Path(__file__).parents[1] / "docs" / "benchmark-results.md"
HEADING = """# Benchmark results

`make benchmarks` writes this page. [The method](benchmarks.md) says how to read it.
"""


def processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def title_of(table: Callable[[], Rows]) -> str:
    return table.__name__.replace("_", " ").capitalize()


def section(table: Callable[[], Rows], wanted: list[str], earlier: str) -> Iterator[str]:
    """Measures the rows whose labels hold a `wanted` text. The others stay, if this machine measured them."""
    machine = f"{psutil.cpu_count()} cores of {processor()}"
    lines = earlier.splitlines() if machine in earlier else []
    earlier_rows = {line.split("|")[1].strip(): line for line in lines if line.startswith("| ")}
    rows = map(iter, table())
    columns = list(next(rows))
    yield f"\n## {title_of(table)}\n\n{table.__doc__}\n\n{datetime.date.today()}, {machine}.\n"
    yield line_of(columns)
    yield "|---" * len(columns) + "|"
    for cells in rows:
        label = str(next(cells))
        if any(text in label for text in wanted):
            yield line_of([label, *cells])
        elif label in earlier_rows:
            yield earlier_rows[label]


def line_of(cells: list[object]) -> str:
    return f"| {' | '.join('–' if cell is None else str(cell) for cell in cells)} |"


def compile_kernels() -> None:
    """Ours, and those of the peers that use Numba."""
    tiling = packing(
        "4x2", "count", pieces={"A": "XX/XX", "B": "XX/XX"}, sets=1, contact="any", time_limit=600
    )
    for contender in ("search", "memo", "xcover"):
        run_trial(contender, tiling)
    run_trial("search", packing("3x3x3", "count", pieces="soma"))
    for keys in packing("13x13"), packing("6x6", "max-r", pieces=["L"]), crosses("XX/XX", "max-crosses"):
        run_trial("search", keys)


def main() -> None:
    tables = {table.__name__: table for table in TABLES}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        default=list(tables),
        metavar="TABLE[:TEXT]",
        help=f"replace only these tables, or their rows whose labels hold TEXT: {', '.join(tables)}",
    )
    parser.add_argument(
        "--seeds", type=int, default=measure.SEEDS, help="how many random seeds a median takes"
    )
    arguments = parser.parse_args()
    measure.SEEDS = arguments.seeds
    wanted = defaultdict(list)
    for name, _, text in (choice.partition(":") for choice in arguments.only):
        if name not in tables:
            parser.error(f"there is no table {name!r}")
        wanted[name].append(text)

    earlier = REPORT.read_text().split("\n## ")[1:] if REPORT.exists() else []
    sections = defaultdict(str, {text.partition("\n")[0]: f"\n## {text}" for text in earlier})
    compile_kernels()
    for name, texts in wanted.items():
        title, text, started = title_of(tables[name]), "", time.monotonic()
        for line in section(tables[name], texts, sections[title]):
            print(line, flush=True)
            text += f"{line}\n"
        print(f"\n({time.monotonic() - started:.0f} s)", flush=True)
        # Written after each table, so that a failure loses no finished one.
        sections[title] = text
        REPORT.write_text(HEADING + "".join(sections[title_of(table)] for table in TABLES))


if __name__ == "__main__":
    main()
