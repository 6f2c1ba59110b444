"""Texts and options for the property tests: pieces of real layouts, thrown together with noise."""

from hypothesis import strategies as st

from cryptotui.formats.options import ReadOptions, Script
from cryptotui.puzzle.ciphertext import Spacing

PIECES = [
    *"\n\n\n   .,-*=|/\\%#:\"'(){}_>ÑñéßİσΣ\r\t\x1b\x00\u200d\ufe0f\u0301\xa0—",
    *(
        "\n\n",
        "\n%\n",
        "-\n",
        "17",
        "5",
        "09",
        "4a",
        "17-5-9 ",
        "3 8 25 / ",
        "❤️",
        "👩‍🚀",
        "🇳🇴",
        "👍🏽",
    ),
    *(
        "XQZ",
        "Dkt",
        "DKT WTDDST BSCBFN ZUVSN. ",
        "EMFDN LMEXC EIMQC DIRVD ",
        "tbftywmnzxtfwmnzwfrwat",
    ),
    *("Clue: D=T", "contains the word ROOM", "A-1. Title. K2 [95] (FEWOIX) NOM\n", "1. ", " - WMQ"),
    *("The plain words of a title", "q{f1_z}", "x://y.z", "A B C D E F G H I J K L M N", "space"),
]
FIELDS = [
    *(
        "cryptotui pack 1\n",
        "\n== ",
        "\n  ",
        "\nnote: ",
        "\nclue: ",
        "\nanswer: ",
        "\nnames: 1-2\n",
    ),
    *("\nsymbols: D K T\n", "\nspacing: none\n", "\n  |DKT|\n", "\ndaily: "),
]


def joined(pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=40).map("".join)


pastes = joined(PIECES) | joined(PIECES + FIELDS * 3).map("cryptotui pack 1\n== ".__add__)
options = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    spacing=st.none() | st.sampled_from(Spacing),
    script=st.none() | st.sampled_from(Script),
    as_is=st.booleans(),
)
