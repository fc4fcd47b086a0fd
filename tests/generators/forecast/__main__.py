"""Run as a module, this plays the games, fits the forecast and rewrites its weights."""

import json

import click

import companion.coach  # noqa: F401  Imported before numpy, it keeps that to one thread.
from companion.coach.forecast import model
from tests.generators.forecast import fitting
from tests.generators.forecast.simulation import play_other_round, play_round, play_round_in_threes

ROUNDS, SEED = 880, 0
OTHER_ROUNDS, ROUNDS_IN_THREES, OTHER_STEPS = 700, 80, 2000


@click.command()
@click.option("--other-boards", is_flag=True, help="Fit those for other shapes, from the usual.")
def main(other_boards: bool) -> None:
    if other_boards:
        rounds = [play_other_round(SEED, number) for number in range(OTHER_ROUNDS)]
        rounds += [play_round_in_threes(SEED, number) for number in range(ROUNDS_IN_THREES)]
    else:
        rounds = [play_round(SEED, number) for number in range(ROUNDS)]
    played = [result for results in rounds for result in results]
    if other_boards:
        path = model.SHIPPED_FOR_OTHER_BOARDS
        networks = fitting.fit(played, OTHER_STEPS, model.load(model.SHIPPED))
    else:
        path, networks = model.SHIPPED, fitting.fit(played)
    path.write_text(json.dumps(networks, separators=(",", ":")) + "\n")
    print(f"Fitted to {len(played):,} games, and written to {path}")


main()
