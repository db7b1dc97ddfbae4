"""Run the benchmarks, and write their tables."""

import argparse
import datetime
import platform
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks import automatic, counting, races, searches, solvers, walks
from benchmarks.instances import crosses, packing
from benchmarks.measure import Rows, run_trial

TABLES: list[Callable[[], Rows]] = [
    counting.counts,
    counting.other_counts,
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
    walks.narrow_coverage,
    searches.two_tetrads,
    solvers.alone,
]
REPORT = Path(__file__).parents[1] / "docs" / "benchmark-results.md"


def heading() -> Iterator[str]:
    packages = ", ".join(
        f"{name} {version(name)}" for name in ("gridproof", "ortools", "xcover", "miniexact")
    )
    yield "# Benchmark results\n"
    yield "`make benchmarks` writes this page. [The method](benchmarks.md) says how to read it.\n"
    yield f"{datetime.date.today()}; {psutil.cpu_count()} cores of {processor()}; {packages}."


def processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def title_of(table: Callable[[], Rows]) -> str:
    return table.__name__.replace("_", " ").capitalize()


def section(table: Callable[[], Rows]) -> Iterator[str]:
    yield f"\n## {title_of(table)}\n\n{table.__doc__}\n"
    for number, row in enumerate(table()):
        yield f"| {' | '.join('–' if cell is None else str(cell) for cell in row)} |"
        if number == 0:
            yield "|---" * len(row) + "|"


def compile_kernels() -> None:
    """Ours, and those of the peers that use Numba."""
    tiling = packing(
        "4x2", "count", pieces={"A": "XX/XX", "B": "XX/XX"}, sets=1, contact="any", time_limit=600
    )
    for contender in ("search", "memo", "xcover"):
        run_trial(contender, tiling)
    for keys in packing("13x13"), packing("6x6", "max-r", pieces=["L"]), crosses("XX/XX", "max-crosses"):
        run_trial("search", keys)


def main() -> None:
    tables = {table.__name__: table for table in TABLES}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(tables), help="run and replace only these tables")
    only = parser.parse_args().only
    earlier = REPORT.read_text().split("\n## ")[1:] if only and REPORT.exists() else []
    sections = {text.partition("\n")[0]: f"\n## {text}" for text in earlier}
    compile_kernels()
    for name in only or tables:
        text, started = "", time.monotonic()
        for line in section(tables[name]):
            print(line, flush=True)
            text += f"{line}\n"
        print(f"\n({time.monotonic() - started:.0f} s)", flush=True)
        # Written after each table, so that a failure loses no finished one.
        sections[title_of(tables[name])] = text
        page = ["\n".join(heading()) + "\n", *(sections.get(title_of(table), "") for table in TABLES)]
        REPORT.write_text("".join(page))


main()
