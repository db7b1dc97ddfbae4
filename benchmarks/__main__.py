"""Run the benchmarks, and write their tables."""

import argparse
import datetime
import platform
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks import races, searches, solvers
from benchmarks.instances import crosses, packing
from benchmarks.measure import run_trial

TABLES: list[Callable[[], races.Rows]] = [
    searches.records,
    races.first_layout,
    races.optima,
    races.tilings,
    searches.boards,
    races.other_pieces,
    searches.beam,
    searches.two_tetrads,
    solvers.alone,
]
FULL_REPORT = Path(__file__).parents[1] / "docs" / "benchmark-results.md"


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


def section(table: Callable[[], races.Rows]) -> Iterator[str]:
    yield f"\n## {table.__name__.replace('_', ' ').capitalize()}\n\n{table.__doc__}\n"
    for number, row in enumerate(table()):
        yield f"| {' | '.join('–' if cell is None else str(cell) for cell in row)} |"
        if number == 0:
            yield "|---" * len(row) + "|"


def compile_kernels() -> None:
    for keys in packing("13x13"), packing("6x6", "count", pieces=["L"]), crosses("XX/XX", "max-crosses"):
        run_trial("auto", keys)


def main() -> None:
    names = [table.__name__ for table in TABLES]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, help="print these tables, and write no file")
    only = parser.parse_args().only
    compile_kernels()
    lines = list(heading())
    for table in TABLES:
        for line in section(table) if table.__name__ in (only or names) else ():
            print(line, flush=True)
            lines.append(line)
    if not only:
        FULL_REPORT.write_text("\n".join(lines) + "\n")
        print(f"\nWritten to {FULL_REPORT}", file=sys.stderr)


main()
