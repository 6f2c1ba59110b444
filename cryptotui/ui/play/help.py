"""The help sheet."""

from collections.abc import Iterable

from textual.content import Content
from textual.widgets import Static

from cryptotui.ui.dialogs import Sheet
from cryptotui.ui.play import commands
from cryptotui.ui.theme import MUTED

RULES = """\
Each symbol stands for one letter, the same one all through the text. Move with the arrows or the \
mouse and type a guess: it fills every copy. Backspace, Delete and Space erase. Start with words \
of one letter, apostrophes, and short words that repeat. Every move is saved.

! breaks a rule   × differs from the answer   ? in doubt   * corrected
An underlined letter is locked, and a word with dots under it is a name. Where the space is \
enciphered, Space enters it, and a full stop marks a symbol \
as no letter. Paste a cryptogram to open it.

The meter is the log-likelihood ratio of your guesses against random letters. It knows the \
language, not the answer."""
TOOLS = """\
( takes up a pencil. Pencilled letters are in lower case and never replace ink. The meter and the \
hints use them, and a right reading wins in pencil too. In a text without spaces, Space marks a \
word break before the cursor, or removes it, and the meter, word lists and hints use your breaks.

A keyword alphabet is a word without its repeats, and then the other letters in order. It shows in \
the plain row of the key in cipher order (K1), or in the cipher row in plain order (K2). Both \
rows have one in K3 and K4. ctrl+k enters the key, where symbols that the text lacks can be filled \
in too. In plain order, type the symbol under each letter.

In a homophonic cipher several symbols may stand for one letter. Its key stacks them under their \
letters, and those that are still unplaced wait after a ?, each with its count. Type a letter on \
any of them. ctrl+o lists them in order instead."""
HINTS = """\
The first press of ? names a technique and shows where to use it. The second gives the reasoning, \
with its odds, and the third fills the letters in. They cost ¼, ¼ and ½ of a hint. A wrong guess \
is dealt with first. Once the puzzle is finished, ? steps through it from the start."""
AUTOSOLVE = """\
A chain holds a key and tries one small change after another. It keeps a change that makes the \
text look more like the language, and by chance a few that do not: more of them, the higher its \
temperature. Four chains run at once, and good keys trade their way to the cold end. The search \
runs ahead, and you then see the real moves of the chain that did best. Playing skips the tries \
that were dropped; stepping shows every one. Words light up when the dictionary knows them.

A homophonic cipher has one chain, a Gibbs sampler: it takes each symbol in turn, gives every \
letter odds by how well it would read there, and draws one. The show follows one symbol."""


def help_sheet() -> Static:
    """How to play, and every command."""
    sections = (
        ("Playing", RULES, commands.PLAYING),
        ("Hints", HINTS, ()),
        ("Writing", TOOLS, commands.WRITING),
        ("Autosolve", AUTOSOLVE, commands.WATCHING),
        ("Review", "", commands.REVIEWING),
        ("Elsewhere", "", commands.GOING),
        ("Settings", "", commands.SETTINGS),
    )
    lines = []
    for title, text, group in sections:
        lines.append(Content.styled(title, "bold $accent"))
        if text:
            lines += [Content(text), Content()]
        lines += [*map(_line, group), Content()] if group else []
    lines += map(_line, (commands.PALETTE, commands.QUIT))
    return Static(Content("\n").join(lines))


def keys_sheet(title: str, about: Content | str, keys: Iterable[commands.Command]) -> Sheet:
    """The help of any other screen."""
    quit_ = commands.QUIT._replace(keys=commands.QUIT.pressed)  # Both keys overrun the column.
    lines = [Content.assemble(about), Content(), *map(_line, (*keys, quit_))]
    return Sheet(title, Static(Content("\n").join(lines)))


def _line(command: commands.Command) -> Content:
    """A command as a sheet of keys lists it."""
    keys = command.both_keys
    return Content.assemble(
        (f"{keys:<11} ", "bold $primary") if keys else (f"{commands.PALETTE.key:<12}", MUTED),
        (command.title, "bold"),
        (f"  {command.help}", MUTED),
    )
