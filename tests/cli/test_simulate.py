import json
import shlex
import sys

import pytest
from click.testing import CliRunner

from scorepad.cli import main

BEGINNER = shlex.join([sys.executable, "-m", "scorepad", "bot", "--level", "beginner"])


def simulate(words, *more):
    return CliRunner().invoke(main, ["simulate", "--jobs", "1", *words.split(), *more])


def figures(words, *more):
    result = simulate(f"{words} --json", *more)
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    assert all(ms["mean"] > 0 for ms in found.pop("ms_per_move").values())
    return found


def test_the_table_of_figures():
    lines = simulate("regular beginner --games 2").stdout.splitlines()
    assert lines[0].startswith("2 games, ")
    assert lines[2].split() == ["regular", "beginner"]
    assert [line.split("  ")[0] for line in lines[3:10]] == [
        "Wins",
        "Points a hand",
        "Lead a hand",
        "Mean bid",
        "Contracts made",
        "Nils made",
        "Bags a hand",
    ]


def test_the_seed_fixes_the_figures_on_any_number_of_cores():
    run = "regular beginner --deals 12"
    assert figures(run) == figures(f"{run} --jobs 2")
    assert figures(run)["teams"] != figures(f"{run} --seed 2")["teams"]


def test_any_table_preset_and_rule():
    found = figures(
        "regular+beginner beginner --players 6 --preset cookout --games 1 "
        "--rule hand_limit=2 --rule set_limit=null --rule break_spades=true --rule deck=jokers"
    )
    assert [team["name"] for team in found["teams"]] == ["regular+beginner", "beginner", "beginner"]
    assert (found["hands"], found["rules"]["deck"]) == (2, "jokers")
    assert not {"set_limit", "break_spades"} & set(found["rules"])


def test_a_game_with_no_bids_has_no_mean_bid():
    assert "no bids" in simulate("--preset cookout --rule hand_limit=1 --games 1").stdout


@pytest.mark.parametrize("table", ["", "--players 2", "--preset suicide --rule nil_pass=2"])
def test_one_game_trick_by_trick(table):
    text = simulate(f"--show --rule hand_limit=2 {table}").stdout
    assert text.count("  Trick ") == 13 * text.count("dealt by") >= 26
    assert text.splitlines()[-1].startswith("Winner: ")
    assert "worth about" in simulate(f"--reasons --rule hand_limit=2 {table}").stdout


def test_a_bot_plays_the_same_through_the_protocol():
    outside = figures("regular guest --games 2", "--program", f"guest={BEGINNER}")
    inside = figures("regular beginner --games 2 --rule blind_nil=null")
    outside["teams"][1]["name"] = "beginner"
    assert outside == inside


def test_a_program_that_dies_in_a_worker_ends_the_run():
    dies = shlex.join([sys.executable, "-c", "exit(3)"])
    result = simulate("guest --deals 500 --jobs 2", "--program", f"guest={dies}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert (
        result.stderr == 'Error: The program "guest" stopped without answering (exit status 3).\n'
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("regullar", 'Did you mean "regular"'),
        ("regular regular regular", "3 teams for 2 sides"),
        ("regular+regular+regular", "a side has 2 players"),
        ("--players 9", "Seat 2 to 8 players"),
        ("--players 3 --preset suicide", "played in pairs"),
        ("--games 2 --deals 2", "not both"),
        ("--games 0", "not in the range"),
        ("--show --json", "one game as text"),
        ("--rule target", "KEY=VALUE"),
        ("--rule target=lots", "Use a whole number"),
        ("--timeout nan", "not a number"),
        ("--program guest=cat", "has no seat"),
        ("guest --program guest=cat --preset cookout", "cannot carry"),
        ("guest --program guest=cat --players 3", "four players in partnerships"),
    ],
)
def test_bad_input_gets_one_plain_message(words, message):
    result = simulate(words)
    assert result.exit_code in (1, 2)
    assert message in result.stderr
