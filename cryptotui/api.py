"""`cryptotui.solve()`, `search()` and `solve_all()`. All three take the arguments of `Request`."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import wraps
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Literal, ParamSpec, TypeVar

import numpy as np

from cryptotui.arguments import expect, naming_arguments, non_negative, one_of, whole
from cryptotui.engines import ENGINES, choose_engine
from cryptotui.errors import InputError, blaming
from cryptotui.formats.options import CIPHERS, ReadOptions, Script, read_range
from cryptotui.formats.pack.pack import Source
from cryptotui.formats.reader import read_pack
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.solver.drafts import better_readings
from cryptotui.solver.engine import Engine, Progress, finish
from cryptotui.solver.solution import Alternative, Solution
from cryptotui.solver.weighing import is_open, weigh_all

__all__ = ["Alternative", "InputError", "Solution", "search", "solve", "solve_all"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_PARTS = 100
"""A text in more pieces than this is taken for many puzzles, not one whose key changes."""


@dataclass(frozen=True)
class Request:
    """
    Args:
        text: In any layout that `cryptotui solve` reads.
        clues: Known letters or words, by their ciphertext: `{"X": "E", "QVW": "THE"}`.
        cribs: Words that the plaintext has somewhere.
        no_self: Whether it is known that no letter stands for itself.
        spacing: How words are told apart, if that is misjudged.
        symbols: Which characters are enciphered, if that is misjudged.
        cipher_lines: The only lines that are ciphertext, counted from 1: 3, "3-5" or range(3, 6).
        as_is: Take all of `text` as ciphertext, even what reads as a title or as plain language.
        cipher: The kind of cipher, such as `vigenere`, if that is misjudged.
        lang: `en`, `es`, `fr` or `de`. By default it is worked out from the text.
        engine: `classic` is the textbook method, and far less accurate.
        model: The folder of a model made by `cryptotui train`.
        neural: Let a pretrained language model judge close calls. It needs the `neural` extra.
        neural_model: Another model for that, by its name on the Hugging Face hub or its folder.
        restarts: For the classic engine, how many more runs to make from random keys.
        temperature: For the classic engine. At 1 it samples the posterior.
        seed: One seed always gives one answer.

    Raises:
        InputError: The text or an argument cannot be used. The message says which, and why.
    """

    text: str
    _: KW_ONLY
    clues: Mapping[str, str] | None = None
    cribs: Iterable[str] | None = ()
    no_self: bool = False
    spacing: Literal["words", "none", "enciphered"] | None = None
    symbols: Literal["letters", "numbers", "signs", "all"] | None = None
    cipher_lines: int | str | range | None = None
    as_is: bool = False
    cipher: str | None = None
    lang: str | None = None
    engine: Literal["tempered", "classic"] = "tempered"
    model: str | Path | None = None
    neural: bool = False
    neural_model: str | Path | None = None
    restarts: int = 0
    temperature: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        expect("text", self.text, str, "a str")
        expect("clues", self.clues, Mapping | None, 'a dict such as {"X": "E"}')
        expect("cribs", self.cribs, Iterable | None, "a list of words")
        expect("model", self.model, str | PathLike | None, "the path of a model")
        expect("neural_model", self.neural_model, str | PathLike | None, "a name or a path")
        for name in "no_self", "as_is", "neural":
            expect(name, getattr(self, name), int | np.bool_, "True or False")
        whole("seed", self.seed)
        whole("restarts", self.restarts, 0)
        non_negative("temperature", self.temperature)
        if self.engine != "classic" and (self.restarts, self.temperature) != (0, 1):
            raise InputError('restarts and temperature need engine="classic"')
        one_of("engine", self.engine, ENGINES)
        for name, choices in (
            ("cipher", list(CIPHERS)),
            ("lang", list(LANGUAGES)),
            ("spacing", [spacing.value for spacing in Spacing]),
            ("symbols", [script.value for script in Script]),
        ):
            if getattr(self, name) is not None:
                one_of(name, getattr(self, name), choices)
        if self.model and self.lang:
            raise InputError("a model has its own language, so give model or lang, not both")

    def chosen_engine(self) -> Engine:
        """The engine, with its model."""
        engine = choose_engine(self.engine, self.model, self.lang, self.neural, self.neural_model)
        if self.engine != "classic":
            return engine
        from cryptotui.mcmc.classic.engine import ClassicEngine

        assert isinstance(engine, ClassicEngine)
        return replace(engine, restarts=int(self.restarts), temperature=float(self.temperature))

    def read_options(self) -> ReadOptions:
        """What the reader is told."""
        given = () if self.cribs is None else self.cribs
        cribs = (given,) if isinstance(given, str) else tuple(given)
        for crib in cribs:
            expect("each of cribs", crib, str, "a str")
        for plain in (self.clues or {}).values():
            expect("each value of clues", plain, str, "a str")
        return ReadOptions(
            clues=tuple(f"{cipher}={plain}" for cipher, plain in (self.clues or {}).items()),
            cribs=cribs,
            no_self=bool(self.no_self),
            spacing=Spacing(self.spacing) if self.spacing else None,
            script=Script(self.symbols) if self.symbols else None,
            as_is=bool(self.as_is),
            cipher=self.cipher,
            cipher_lines=None if self.cipher_lines is None else _line_numbers(self.cipher_lines),
        )


def _taking(
    request: Callable[Arguments, Request],
) -> Callable[[Callable[[Request], Result]], Callable[Arguments, Result]]:
    """Gives a function the arguments of `request`, for type checkers and for `help` alike."""

    def decorate(function: Callable[[Request], Result]) -> Callable[Arguments, Result]:
        shown = signature(request).replace(return_annotation=signature(function).return_annotation)

        @wraps(function)
        def called(*positional: Arguments.args, **named: Arguments.kwargs) -> Result:
            shown.bind(*positional, **named)  # So that a TypeError does not name Request.
            with naming_arguments():
                return function(request(*positional, **named))

        vars(called)["__signature__"] = shown
        called.__doc__ = f"{function.__doc__}{request.__doc__}"
        return called

    return decorate


@_taking(Request)
def solve(request: Request) -> Solution:
    """Solve one cryptogram. If its key changes, the solution has `parts`.

    >>> solve("DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.").plaintext
    'THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM.'
    """
    return Solution.of_parts(finish(_one_puzzle(request)))


@_taking(Request)
def search(request: Request) -> Iterator[Solution]:
    """Yield each better reading of one cryptogram as it is found. The last is `solve`'s.

    Only the last has been judged: the others have a confidence of 0, and no rivals. The search
    goes on only while more is asked for.
    """
    searching = _one_puzzle(request)  # Bad input is refused now, and not at the first reading.

    def readings() -> Iterator[Solution]:
        with naming_arguments():
            yield from better_readings(searching)

    return readings()


@_taking(Request)
def solve_all(request: Request) -> list[Solution]:
    """Solve a pack, or any text that holds several puzzles: a solution for each key, in order."""
    pack, engine = read_pack(request.text, request.read_options()), request.chosen_engine()
    # Neighbouring pieces of a paste may share a key, so they are weighed together.
    groups: list[tuple[int, list[Source]]] = []
    for number in range(1, len(pack) + 1):
        with blaming(f"puzzle {number}"):
            source = pack.source(number - 1)
        if not (groups and is_open(source) and is_open(groups[-1][1][-1])):
            groups.append((number, []))
        groups[-1][1].append(source)
    solutions = []
    for number, sources in groups:
        last = number + len(sources) - 1
        with blaming(f"puzzle {number}" if last == number else f"puzzles {number} to {last}"):
            solutions += finish(weigh_all(sources, engine, int(request.seed)))
    return solutions


def _one_puzzle(request: Request) -> Generator[Progress, None, list[Solution]]:
    pack = read_pack(request.text, request.read_options())
    sources = [pack.source(index) for index in range(min(len(pack), _MOST_PARTS + 1))]
    if len(pack) > _MOST_PARTS or (len(pack) > 1 and not all(map(is_open, sources))):
        raise InputError(f"the text holds {len(pack)} puzzles, not one: solve_all() takes several")
    return weigh_all(sources, request.chosen_engine(), int(request.seed))


def _line_numbers(lines: int | str | range) -> range:
    numbers = lines if isinstance(lines, range) else read_range(str(lines))
    if not numbers or numbers.start < 1 or numbers.step != 1:
        raise InputError(
            f'cipher_lines must be like 3, "3-5" or range(3, 6), counted from 1, not {lines!r}'
        )
    return numbers
