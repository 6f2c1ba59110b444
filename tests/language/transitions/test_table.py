import numpy as np
import pytest

from cryptotui import InputError
from cryptotui.mcmc import Matrix

ALPHABET = 'qu ,"7'
COUNTS = np.random.default_rng(0).integers(0, 4000, (6, 6))
COUNTS[0] = [0, 1500, 3, 0, 0, 0]
COUNTS[1, 0] = 2
SMOOTHED = (COUNTS + 1) / (COUNTS + 1).sum(axis=1, keepdims=True)
EXACT = COUNTS / COUNTS.sum(axis=1, keepdims=True)
NAMES = ["q", "u", '" "', '","', '""""', "7"]


def table(values, write=str, between=",", header=None, column=None, end="\n"):
    rows = [[write(value) for value in row] for row in values.tolist()]
    if column:
        rows = [[label, *row] for label, row in zip(column, rows, strict=True)]
    return "".join(between.join(row) + end for row in [header] * bool(header) + rows)


def read(tmp_path, text, *arguments, encoding="utf-8", **options):
    (tmp_path / "m.csv").write_bytes(text.encode(encoding))
    return Matrix.from_csv(tmp_path / "m.csv", *arguments, **options)


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


LABELLED = {
    "both": table(COUNTS, header=["from", *NAMES], column=NAMES),
    "spaced commas": table(COUNTS, between=", ", header=["from", *NAMES], column=NAMES),
    "header": table(COUNTS, header=NAMES),
    "column": table(COUNTS, column=NAMES),
    "transposed": table(COUNTS.T, header=["", *NAMES], column=NAMES),
    "rows in another order": table(COUNTS[::-1], header=["", *NAMES], column=NAMES[::-1]),
    "R's write.table": table(COUNTS, between=" ", header=NAMES, column=NAMES),
    "a title": "Letter pairs\n\n" + table(COUNTS, header=NAMES, end=",\r\n") + ",,,,,,\r\n",
    "thousands": table(COUNTS, german, ";", ["q", "u", "space", ",", '""""', "7"]),
}
BARE = {
    "commas": table(COUNTS),
    "aligned": table(COUNTS, "{:6}".format, " "),
    "tabs": table(COUNTS, between="\t"),
    "pandas": table(COUNTS, header=["", *"012345"], column="012345"),
    "pandas, no index": table(COUNTS, header=list("012345")),
    "R's write.csv": table(COUNTS, header=['""', *(f'"V{n}"' for n in "123456")], column="123456"),
}
with np.errstate(divide="ignore"):
    PROBABILITIES = {
        "rows": table(EXACT),
        "columns": table(EXACT.T),
        "joint": table(COUNTS / COUNTS.sum()),
        "per cent": table(EXACT.T, "{:.7%}".format),
        "decimal commas": table(EXACT, german, ";"),
        "logs": table(np.log(EXACT)),
        "bits": table(np.log2(EXACT.T)),
    }


@pytest.mark.parametrize("form", LABELLED)
def test_labels_give_the_alphabet(tmp_path, form):
    matrix = read(tmp_path, LABELLED[form], encoding="utf-8-sig")
    assert matrix.alphabet == ALPHABET
    assert matrix.probabilities == pytest.approx(SMOOTHED)


@pytest.mark.parametrize("form", BARE)
def test_a_table_without_labels_needs_the_alphabet(tmp_path, form):
    assert (read(tmp_path, BARE[form], ALPHABET).counts == COUNTS).all()
    with pytest.raises(InputError, match="6 symbols in order as the alphabet"):
        read(tmp_path, BARE[form])


@pytest.mark.parametrize("form", PROBABILITIES)
def test_probabilities_are_taken_as_they_are_zeros_too(tmp_path, form):
    matrix = read(tmp_path, PROBABILITIES[form], ALPHABET, encoding="utf-16")
    assert matrix.probabilities == pytest.approx(EXACT, abs=1e-8)
    assert matrix["qq"] == 0


def test_an_alphabet_reorders_a_labelled_table(tmp_path):
    matrix = read(tmp_path, LABELLED["both"], ALPHABET[::-1].upper())
    assert matrix.probabilities == pytest.approx(SMOOTHED[::-1, ::-1])


def test_27_symbols_are_the_usual_ones_only_if_the_last_can_be_the_space(tmp_path):
    counts = Matrix.load().counts
    assert read(tmp_path, table(counts, between=" ")).alphabet == Matrix.load().alphabet
    with pytest.raises(InputError, match="alphabet"):
        read(tmp_path, table(np.roll(counts, 1, (0, 1))))


def test_transposed_overrules_the_numbers():
    matrix = Matrix.from_array(COUNTS, "abcdef", transposed=True)
    assert (matrix.counts == COUNTS.T).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no table"),
        ("1,2,3\n4,x,6\n7,8,9\n", "line 2 has 'x'"),
        (",2,3\n4,5,6\n7,8,9\n", "line 1 has an empty cell"),
        ("1,2,3\n4,5\n7,8,9\n", "line 2 has 2 cells"),
        (",a,b,c\na,1,2,3\nb,4,5,6\nc,7,8,9\ntotal,12,15,18\n", "4 rows and 3 columns"),
        ("1,2,3\n4,-5,6\n7,8,9\n", "-5.0 for 'bb'"),
        ("0,0,0\n0,0,0\n0,0,0\n", "all 0"),
        ("x,y,z\n1,2,3\n4,5,6\n7,8,9\n", "not the symbols"),
        ("1,2\n3,4\n", "3 symbols, for a 2 by 2"),
        ("1," * 1_100_000, "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text, "abc")
