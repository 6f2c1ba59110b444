"""Learn which words of a shipped language are printed with a capital or an accent."""

from collections import Counter, defaultdict
from pathlib import Path

import click

from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.casing import FORMS, WORD, sentence_starts
from cryptotui.language.training.sources import read_source

FEWEST = 5
USUAL = 0.8
"""The share of a word's uses, in mid-sentence, that one form must have."""


@click.command(help=__doc__)
@click.argument("code", type=click.Choice(list(LANGUAGES)))
@click.argument("texts", nargs=-1, required=True, type=click.Path(path_type=Path))
def main(code: str, texts: tuple[Path, ...]) -> None:
    alphabet = LANGUAGES[code].alphabet
    # Each text has one vote for a word, lest a novel's hero turn a common noun into a name.
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for path in texts:
        counts = forms_in(read_source(path))
        totals: Counter[str] = Counter()
        for form, count in counts.items():
            totals[alphabet.fold(form)] += count
        for form, count in counts.items():
            word = alphabet.fold(form)
            votes[word][form] += round(1000 * count / max(totals[word], FEWEST))
        uses += totals
    forms = []
    for word, voted in votes.items():
        ((form, most),) = voted.most_common(1)
        if form != word.lower() and uses[word] >= FEWEST and most >= USUAL * voted.total():
            forms.append(form)
    FORMS.mkdir(exist_ok=True)
    (FORMS / f"{code}.txt").write_text("\n".join(sorted(forms)) + "\n", encoding="utf-8")


def forms_in(text: str) -> Counter[str]:
    """How often each word is printed each way, where it does not start a sentence."""
    counts: Counter[str] = Counter()
    for line in text.splitlines():
        starts = sentence_starts(line)
        counts.update(word[0] for word in WORD.finditer(line) if word.start() not in starts)
    return counts


if __name__ == "__main__":
    main()
