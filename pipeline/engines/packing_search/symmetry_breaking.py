"""Let the exhaustive search meet few, but at least one, of the layouts that are images of each other."""

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.pipeline.engines.packing_search.bitboards import turned
from gridproof.pipeline.engines.packing_search.burden import can_order_by_burden, order_by_burden
from gridproof.pipeline.engines.packing_search.problem import Problem


def describe_group(problem: Problem, group: list[Symmetry]) -> None:
    """Tell the kernels the symmetries, so that they can count the layouts up to them."""
    bitboards, rules = problem.bitboards, problem.rules
    cells = bitboards.inward(problem.scan)
    turns = [turned(cells, turn, bitboards.width, bitboards.height) for turn in range(8)]
    rules["group_size"] = len(group)
    for number, symmetry in enumerate(group):
        rules["group_turn"][number] = turns.index(bitboards.inward(symmetry.image[c] for c in problem.scan))
        rules["group_swap"][number] = symmetry.swaps_sets


def break_symmetry(problem: Problem, group: list[Symmetry], scan_order: str) -> None:
    """Order the images by openings or burdens, hold one piece to few places, or fix the first colour."""
    puzzle, rules = problem.puzzle, problem.rules
    turns = [symmetry for symmetry in group if not symmetry.swaps_sets]
    free = set(puzzle.pieces) - {piece.name for piece in puzzle.given}
    rules["breaks_symmetry"] = True
    if rules["central"]:
        _open_symmetrically(problem, group)
    elif scan_order == "quadrants" and can_order_by_burden(problem):
        order_by_burden(problem)
        rules["fixes_first_colour"] = puzzle.sets == 2
    elif len(turns) > 1 and free:
        lead = min(free, key=lambda name: (len(puzzle.orientations(name)), -len(puzzle.pieces[name]), name))
        _hold_lead_piece(problem, lead, turns)
    else:
        rules["fixes_first_colour"] = puzzle.sets == 2 and not puzzle.given


def _open_symmetrically(problem: Problem, group: list[Symmetry]) -> None:
    """Scan the first cell's images next. Two pairs of twins then decide which image of a layout is met."""
    images = {symmetry.image[problem.scan[0]] for symmetry in group}
    problem.follow(sorted(problem.scan, key=lambda cell: cell not in images))
    opening = problem.scan[: len(images)]
    problem.rules["opening_cells"] = len(opening)
    for number, symmetry in enumerate(group):
        source = {symmetry.image[cell]: cell for cell in opening}
        problem.rules["opening_sources"][number, : len(opening)] = problem.bitboards.inward(
            source[cell] for cell in opening
        )


def _hold_lead_piece(problem: Problem, lead: str, turns: list[Symmetry]) -> None:
    puzzle, bitboards, rules = problem.puzzle, problem.bitboards, problem.rules
    rank = {cell: number for number, cell in enumerate(problem.scan)}

    def ranks(cells: Shape) -> list[int]:
        return sorted(rank[cell] for cell in cells)

    firsts = []
    seen: set[Shape] = set()
    for cells in sorted(puzzle.places(lead), key=ranks):
        if cells not in seen:
            seen.update(turn(Placement(lead, 0, cells)).cells for turn in turns)
            firsts.append(cells)
    for cells in firsts:
        placement = bitboards.encode(lead, cells)
        variant, x, y = rules["variant_of"][placement >> 16], placement & 255, placement >> 8 & 255
        rules["lead_anchors"][variant, y] |= 1 << x
    rules["lead_letter"] = letter = bitboards.letters.index(lead)
    first, last = rules["first_shape"][letter : letter + 2]
    problem.anchors[0, first:last] &= rules["lead_anchors"][: last - first]
