import gzip
from random import Random

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.textfile import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "XQZ", "TS PVÑU RTYITÑU", "ÑQ ÑÑX", "¥ ®<£¥#± ~°× “¤£’~”"])
def test_ciphertext_comes_through_however_odd_it_looks(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize(
    "data", [bytes(500), Random(0).randbytes(3000), gzip.compress(b"text"), bytes(range(128))]
)
def test_binary_is_refused(data):
    with pytest.raises(InputError, match="photo is not a text file"):
        decode(data, "photo")


@pytest.mark.parametrize("control", "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2069")
def test_nothing_is_left_that_turns_the_direction_of_text(control):
    assert harmless(f"XQ{control}Z") == "XQZ"
