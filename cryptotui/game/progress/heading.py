"""What a puzzle is called at the top of the screen, and in a shared result."""

from datetime import date, timedelta

from cryptotui.formats.pack.pack import Pack

DAYS_BEHIND, DAYS_AHEAD = 364, 7


def heading_of(pack: Pack, index: int, today: date) -> list[str]:
    """The pack, the puzzle's date or number, its title and its difficulty: those that it has."""
    puzzle = pack[index]
    place = f"{index + 1:,} of {len(pack):,}" if len(pack) > 1 and not pack.endless else ""
    if pack.daily:
        days = (today + timedelta(n) for n in sorted(range(-DAYS_BEHIND, DAYS_AHEAD), key=abs))
        if day := next((day for day in days if pack.index_for(day) == index), None):
            place = f"{day.day} {day:%B}"
    parts = [part for part in (pack.title, place, puzzle.title, puzzle.difficulty) if part]
    return list(dict.fromkeys(parts)) or ["Cryptogram"]
