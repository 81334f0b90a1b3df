import json

from click.testing import CliRunner

from scorepad.cli import main
from tests.games import document

GAME = json.dumps(document(([[4, 3], ["nil", 4]], [8, [0, 5]]), {"bids": [7, 5]}, target=140))


def score(*arguments, text=None):
    return CliRunner().invoke(main, ["score", *map(str, arguments)], input=text)


def test_a_readable_sheet():
    printed = score("-", text=GAME).stdout
    assert "      +70  Bid 7, made\n       +1  1 bag\n     = 71  (1 bag)\n" in printed
    assert "Hand 2, dealt by Ann: in play, not scored" in printed
    assert printed.endswith("Winner: Bo & Di. Bo & Di reached 140.\n")


def test_json_has_a_line_for_each_file_and_fails_if_one_is_refused(tmp_path):
    (tmp_path / "good.json").write_text(GAME, encoding="utf-16")
    result = score("--json", tmp_path / "missing.json", tmp_path / "good.json", tmp_path)
    missing, good, folder = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert set(missing) == set(folder) == {"error"}
    assert (good["winner"], good["sides"][1]) == (1, {"score": 141, "bags": 1})
    assert good["hands"][0]["sides"][0] == {
        "change": 71,
        "score": 71,
        "bags": 1,
        "lines": [
            {"points": 70, "text": "Bid 7, made", "topic": "contract"},
            {"points": 1, "text": "1 bag", "topic": "bags"},
        ],
    }


def test_a_refusal_is_one_plain_line_on_standard_error():
    result = score("-", text=GAME.replace("8", "9"))
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "Hand 1: the tricks add up to 14" in result.stderr


def test_an_export_of_many_games_is_still_one_line_of_json():
    export = f'{{"games": [{GAME}, {GAME}]}}'
    (line,) = score("--json", "-", text=export).stdout.splitlines()
    assert json.loads(line) == {"games": [json.loads(score("--json", "-", text=GAME).stdout)] * 2}
    printed = score("-", text=export).stdout
    assert "-- Game 2 of 2 --\nHand 1" in printed
    assert printed.endswith("2 games in all.\n")
