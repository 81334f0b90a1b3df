"""`python -m scorepad.bots.expert.training`: learn a set of weights."""

import time
from pathlib import Path

import click
import numpy as np

from scorepad.bots.expert.playouts import NIL
from scorepad.bots.expert.training.learner import Learner
from scorepad.bots.expert.training.selfplay import Batch, SelfPlay
from scorepad.engine.play.setting import Setting
from scorepad.engine.rules import Rules
from scorepad.engine.table import Table

HANDS_A_ROUND = 2048
_COPYING_ROUNDS = 40
_PLAIN_SHARE = 0.2
_JOKER_SHARE = 0.1
_TABLES = {
    "pairs": [Table.of(4)],
    "solo": [Table.of(players, players) for players in (2, 3, 4, 5)],
}


@click.command()
@click.argument("kind", type=click.Choice(list(_TABLES)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rounds", type=click.IntRange(1), required=True, help="Of 2,048 hands each.")
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A checkpoint to go on from.",
)
@click.option("--seed", type=click.IntRange(0), default=0)
def train(kind: str, folder: Path, rounds: int, start: Path | None, seed: int) -> None:
    """Learn by self-play, and write KIND.npz and KIND-checkpoint.npz into FOLDER."""
    rng = np.random.default_rng(seed)
    learner, tables = Learner(rng), _TABLES[kind]
    if start:
        learner.load(start)
    folder.mkdir(parents=True, exist_ok=True)
    selfplay = SelfPlay(learner.instinct, learner.critic, rng)
    for number in range(1, rounds + 1):
        to_go = 1 - (number - 1) / rounds
        rate = 2e-3 * (0.03 + 0.97 * to_go) * min(1, number / 5)
        rules = Rules(deck="jokers_deuce" if rng.random() < _JOKER_SHARE else "standard")
        setting = Setting(tables[number % len(tables)], rules)
        plain_share = 1 if number <= _COPYING_ROUNDS else _PLAIN_SHARE
        batch = selfplay.batch(setting, HANDS_A_ROUND, plain_share)
        error = learner.learn_worth(batch, 6, rate)
        entropy = learner.learn_cards(batch, 8, rate, variety=0.4 + 1.1 * to_go)
        learner.learn_bids(batch, 2, rate * (2 if plain_share == 1 else 0.5), 2 + 4 * to_go)
        if number % 20 == 0 or number == rounds:
            click.echo(
                f"round {number}, {time.process_time():.0f} s: {_summary(batch)}, "
                f"entropy {entropy:.2f}, critic within {error:.1f}"
            )
            learner.instinct.save(folder / f"{kind}.npz")
            learner.save(folder / f"{kind}-checkpoint.npz")


def _summary(batch: Batch) -> str:
    play = batch.finished
    nils = play.bids == NIL
    return (
        f"table bid {play.bids.sum(axis=0).mean():.1f}, made {(play.needs == 0).mean():.0%}, "
        f"nils {nils.mean():.1%}, made {(nils & (play.taken == 0)).sum() / max(1, nils.sum()):.0%}"
    )


if __name__ == "__main__":
    train()
