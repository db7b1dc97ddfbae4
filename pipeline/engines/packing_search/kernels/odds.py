"""The odds against a fair pass of the beam ending with each image of a layout."""

from gridproof.pipeline.engines.packing_search.kernels.images import image_piece, move_covering
from gridproof.pipeline.engines.packing_search.kernels.moves import (
    copy_position,
    find_next_cell,
    leave_cell_empty,
    play,
)
from gridproof.pipeline.engines.packing_search.kernels.pruning import prune
from gridproof.pipeline.engines.packing_search.kernels.rating import rate
from gridproof.pipeline.engines.packing_search.kernels.structs import FIRST_SET_INDEX, UNPLACED, Structs
from gridproof.pipeline.jit.decorators import kernel


@kernel
def weigh_images(
    all_rules: Structs,
    ratings: Structs,
    passes: Structs,
    scratches: Structs,
    frames: Structs,
    starts: Structs,
    thresholds: Structs,
    layouts: Structs,
    weights: Structs,
) -> None:
    """Follow each image move by move, and give it the weight that `layer.expand` and these cuts would.

    `thresholds` goes by the number of pieces, and `weights` by layout and symmetry. All are logarithms.
    """
    rules, rating, options, scratch = all_rules[0], ratings[0], passes[0], scratches[0]
    frame, image = frames[1], frames[2]
    for index in range(len(layouts) * rules.group_size):
        number, symmetry = divmod(index, rules.group_size)
        for piece in range(rules.pieces):
            letter, set_index = divmod(piece, rules.sets)
            image.placed[set_index, letter] = image_piece(rules, layouts[number], symmetry, set_index, letter)
        copy_position(starts[0], frame)
        frame.scanned = 0
        prune(rules, scratch, frames[0], frame, FIRST_SET_INDEX)
        weight, toll, rating_before = 0.0, 0.0, rate(rules, rating, scratch, frame)
        while frame.depth < rules.pieces and find_next_cell(rules, frame):
            move = move_covering(
                rules, image, int(rules.scan_x[frame.scanned]), int(rules.scan_y[frame.scanned])
            )
            if move == UNPLACED:
                leave_cell_empty(rules, frame)
            else:
                play(rules, frame, frame, move)
            prune(rules, scratch, frame, frame, FIRST_SET_INDEX)
            value = rate(rules, rating, scratch, frame)
            if move == UNPLACED:
                toll = max(toll, options.sharpness * (rating_before - options.skip_loss - value))
            else:
                weight = max(weight + toll, thresholds[frame.depth] - options.sharpness * value)
                toll, rating_before = 0.0, value
        weights[number, symmetry] = weight
