"""Ways in which a maker might push a string under the holes of a board that is already drilled."""

from random import Random

from companion.board import PIPS, SPARE, reference_chain
from companion.sim.led_chain import scrambled


def wirings(config):
    board, rng = config.board, Random(1)
    seats, track = range(board.seats), [str(spot) for spot in range(board.track)]
    middle = ["C", *(pip for pip in PIPS if pip in config.chain)]
    rows = [row(seat) for seat in seats for row in (board.home_holes, board.base_holes)]
    detours = {str(board.gate(seat)): board.home_holes(seat) for seat in seats}
    detours |= {str(board.start(seat)): board.base_holes(seat) for seat in seats}
    with_detours = [
        each
        for hole in track[5:] + track[:5]
        for each in ((hole, *detours[hole], SPARE) if hole in detours else (hole,))
    ]
    anyhow = list(reference_chain(board, config.leds.die))
    rng.shuffle(anyhow)
    orders = {
        "as configured": config.chain,
        "the track, and then each row": [
            SPARE,
            *track,
            *(hole for row in rows for hole in (SPARE, *row)),
            *middle,
        ],
        "anticlockwise, with detours": [*middle, SPARE, *reversed(with_detours)],
        "six runs, shuffled and reversed": scrambled(board, config.chain, rng),
        "at random": anyhow,
    }
    length = len(config.chain)
    return {name: (*order, *[SPARE] * (length - len(order))) for name, order in orders.items()}
