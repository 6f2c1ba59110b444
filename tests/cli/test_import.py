from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.puzzles import pack_of
from cryptotui.game.progress.store import Store
from tests.game.importing import collection


def run(*arguments):
    return CliRunner().invoke(main, ["import", *map(str, arguments)])


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    result = run(tmp_path / "sheet.xlsx", collection(tmp_path), "--title", "Mine")
    assert (result.exit_code, "save it as CSV" in result.stderr) == (2, True)
    assert result.stdout.startswith("Mine: kept 3 of 3 texts")
    assert run().stdout == run("--list").stdout == "Mine  3 texts\n"


def test_removing_needs_consent_and_keeps_the_games(tmp_path):
    run(collection(tmp_path))
    store = Store()
    store.open(pack_of(Imports().all()[0])[0])
    assert "--yes" in run("--remove", "sayings").stderr
    assert "no import called" in run("--remove", "other", "--yes").stderr
    assert Imports().all()
    assert run("--remove", "sayings.csv", "--yes").stdout == "Removed Sayings.\n"
    assert not Imports().all()
    assert store.bring_back(store.games()[0]).author == "Edith Carter"
