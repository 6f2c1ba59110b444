"""A small collection, for the tests of imports."""

import csv

ROWS = [
    ("The children carried the chairs into the kitchen, and then the table.", "Edith Carter"),
    ("You will find the missing glove on the first warm day of spring.", "Edwin Marsh"),
    (
        "There is nothing in the house that the children have not found, and there is nothing"
        " that they have found that is still in the house.",
        "",
    ),
]


def collection(folder, rows=ROWS, name="sayings.csv"):
    with (path := folder / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("quote", "author"), *rows])
    return path
