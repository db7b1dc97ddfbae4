"""A tiling as exact-cover problems, for the peers that visit each solution."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from gridproof.encodings.packing import Packing, Placement
from gridproof.pipeline.instance import Instance

Options = list[list[int]]


def count_tilings(instance: Instance, count_covers: Callable[[Options], int]) -> dict[str, Any]:
    """One piece keeps to one of each class of its places, so a cover stands for as many as the class has."""
    puzzle = instance.puzzle
    assert isinstance(puzzle, Packing)
    number = {item: index for index, item in enumerate([*puzzle.shapes, *sorted(puzzle.board)])}
    lead = min(puzzle.shapes, key=lambda name: puzzle.count_places(name))
    group = [motion for motion in puzzle.symmetries.motions if (lead, 0) not in motion.names]
    others = [
        [number[name], *map(number.__getitem__, cells)]
        for name in puzzle.shapes
        if name != lead
        for cells in puzzle.places(name)
    ]
    by_class_size: dict[int, Options] = defaultdict(list)
    for cells in puzzle.places(lead):
        images = {motion(Placement(lead, 0, cells)).cells for motion in group}
        if cells == min(images, key=sorted):
            by_class_size[len(images)].append([number[lead], *map(number.__getitem__, cells)])
    count = sum(size * count_covers(options + others) for size, options in by_class_size.items())
    return {"stopped_by": "settled", "count": count}


def count_with_xcover(instance: Instance) -> dict[str, Any]:
    import xcover

    return count_tilings(instance, lambda options: sum(1 for _ in xcover.covers(options)))


def count_with_miniexact(instance: Instance) -> dict[str, Any]:
    import miniexact

    def count_covers(options: Options) -> int:
        solver, satisfiable = miniexact.miniexacts_x(), 10
        items = [solver.primary(str(item)) for item in range(1 + max(map(max, options)))]
        for option in options:
            solver.add([items[item] for item in option])
        return sum(1 for _ in iter(lambda: solver.solve() == satisfiable, False))

    return count_tilings(instance, count_covers)
