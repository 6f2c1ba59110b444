import pytest
from textual import events

from cryptotui.formats.files import LESSONS, open_pack
from cryptotui.game.imports.importing import import_file
from cryptotui.game.imports.keeping import Imports
from cryptotui.ui.library.importing import file_named
from tests.game.importing import ROWS, collection
from tests.ui.play.playing import playing, settle, shown


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)


async def drop(pilot, path):
    await press(pilot, "f2")
    pilot.app.post_message(events.Paste(f"'{path}' "))
    await settle(pilot)
    await press(pilot, "enter")


@pytest.mark.parametrize("form", ["{}", "'{}' ", '"{}"', "escaped", "url"])
def test_a_dropped_path_is_known_in_any_terminal(tmp_path, form):
    path = collection(tmp_path, name="my sayings.csv")
    forms = {"escaped": path.as_posix().replace(" ", "\\ "), "url": path.as_uri()}
    assert file_named(forms.get(form, form.format(path))) == path
    assert file_named("XLI GEX'W \0" * 300) is None


async def test_a_dropped_file_becomes_a_shelf_that_is_played_and_removed(tmp_path):
    async with playing(open_pack(LESSONS)) as (pilot, _):
        app = pilot.app
        await drop(pilot, collection(tmp_path))
        assert "Remove shelf" in shown(app)
        assert not any(word in shown(app).lower() for word in ("glove", "marsh"))
        await press(pilot, "down", "enter")
        assert app.play.game.puzzle.author == "Edwin Marsh"
        await press(pilot, "f2", "ctrl+x", "enter")
        assert Imports().all()
        await press(pilot, "ctrl+x", "y")
        assert (Imports().all(), "Remove shelf" in shown(app)) == ([], False)
        assert "Sayings" in [game.title for game in app.store.games()]


async def test_a_doubt_about_columns_is_settled_in_the_library(tmp_path):
    (path := tmp_path / "two.csv").write_text(f'one,two\n"{ROWS[0][0]}","{ROWS[1][0]}"\n')
    async with playing(open_pack(LESSONS)) as (pilot, _):
        await drop(pilot, path)
        assert "Text column" in shown(pilot.app)
        await press(pilot, "2", "enter")
        assert Imports().all()[0].text(0).text == ROWS[1][0]


async def test_endless_play_deals_from_the_import_that_is_chosen(tmp_path):
    import_file(collection(tmp_path), Imports())
    async with playing(open_pack(LESSONS)) as (pilot, _):
        await press(pilot, "f7", "right", "right", "down", "enter")
        authors = [pilot.app.play.game.puzzle.author]
        for _ in ROWS[1:]:
            await press(pilot, "plus")
            authors.append(pilot.app.play.game.puzzle.author)
        assert sorted(authors) == sorted(author for _, author in ROWS)
