"""Everything that the player can ask for. The keys, the palette and the help all read this."""

from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from cryptotui.ui.host import KEPT, keeps


class Command(NamedTuple):
    """An action, with its keys if it has any."""

    keys: str
    action: str
    title: str
    help: str
    footer: bool = False

    @property
    def pressed(self) -> str:
        """The first of its keys that reaches the game here."""
        return next((key for key in self.keys.split(",") if not keeps(key)), "")

    @property
    def key(self) -> str:
        """That key, as the screen writes it."""
        return _written(self.pressed)

    @property
    def both_keys(self) -> str:
        """Its first key, and a second if some editors and browsers keep the first."""
        keys = self.keys.split(",")
        return " ".join(map(_written, keys[: 1 + (keys[0] in KEPT)]))


def _written(key: str) -> str:
    return key if "+" in key or not key else format_key(key)


WRITING = (
    Command("tab", "blank(1)", "Next blank", "Go to the next cell without a guess"),
    Command("shift+tab", "blank(-1)", "Previous blank", "Go back to a cell without a guess"),
    Command("ctrl+right", "word(1)", "Next word", "Go to the start of the next word"),
    Command("ctrl+left", "word(-1)", "Previous word", "Go back to the start of a word"),
    Command("ctrl+f,ampersand", "find", "Find a symbol", "Jump to the next copy of a symbol"),
    Command("ctrl+k", "switch", "Text or key", "Type in the key grid, or in the text again"),
    Command("ctrl+o", "order", "Key order", "Cipher order, or plain order, for this puzzle"),
    Command("ctrl+l", "lock", "Lock", "Hold this letter against typing and autosolve, or free it"),
    Command("tilde", "special", "Other letters", "Enter Ñ, or any letter that the keyboard lacks"),
    Command("asterisk", "correct", "Misprint", "Give this one cell a letter of its own"),
    Command("ctrl+x", "clear", "Clear", "Erase the pencil; then the unlocked ink; then the breaks"),
    Command("left_parenthesis", "pencil", "Pencil", "Write guesses on trial, or in ink again"),
    Command("right_parenthesis", "ink", "Ink in", "Make every pencilled guess firm"),
    Command("vertical_line", "divide", "Word break", "Mark or remove one here; so does Space"),
    Command("at", "keyword", "Try a keyword", "Type your guess, to pencil in its alphabet"),
)
PLAYING = (
    Command("question_mark", "hint", "Hint", "Where to look; then why; then the letters", True),
    Command("exclamation_mark", "autosolve", "Autosolve", "Watch the MCMC sampler solve it", True),
    Command("ctrl+z", "undo", "Undo", "Take back a move", True),
    Command("ctrl+y", "redo", "Redo", "Make it again"),
    Command("slash", "words", "Words", "List the words that fit here, for half a hint", True),
    Command("enter", "check", "Check", "Compare with the answer or the solver, as a hint", True),
    Command(
        "number_sign", "frequencies", "Frequencies", "Letters and pairs, beside the language's"
    ),
    Command("equals_sign", "readings", "Rival readings", "The solver's readings and doubts"),
    Command("ctrl+r", "review", "Review", "After a game: a good way through it, and your time"),
    Command("ctrl+t", "pause", "Pause", "Stop the clock and hide the puzzle"),
    Command("ctrl+s", "share", "Share", "Copy a result that spoils nothing"),
    Command("f4", "notes", "Notes", "All the text that came with the puzzle"),
    Command("", "reveal", "Reveal this letter", "Fill in the cursor's symbol, as a hint"),
    Command("", "tell_keyword", "What is the keyword?", "Be told it, as a hint"),
    Command("", "autosolve(True)", "Classic autosolve", "Watch the textbook Metropolis method"),
    Command("", "copy", "Copy the reading", "The plaintext as it stands, with its case"),
    Command("", "give_up", "Give up", "End the game without a win, and show the answer"),
)
CHANGE_OVER = Command("f6", "app.change_over", "Read again", "Play a paste as the solver reads it")
ANOTHER = Command("plus", "app.deal", "Another", "Deal a fresh puzzle; this one is kept as it is")
ORDER = Command("f7", "app.order", "Kind", "Choose the kind and difficulty of what is dealt")
LESSONS = Command("f9", "app.lessons", "Lessons", "Twelve short puzzles, which each teach a trick")
NEXT = Command("greater_than_sign", "app.turn(1)", "Next puzzle", "This one is kept as it is")
LIBRARY = Command("f2", "app.library", "Library", "Past dailies, a story, packs, saves and imports")
GOING = (
    Command("f1,backslash", "app.help", "Help", "How to play, and every key", True),
    ANOTHER,
    ORDER,
    NEXT,
    Command("less_than_sign", "app.turn(-1)", "Previous puzzle", "This one is kept as it is"),
    LIBRARY,
    LESSONS,
    Command("f8", "app.contest", "Contest", "A timed round, scored as in Codebusters"),
    Command("f3", "app.stats", "Statistics", "Streaks, best times and the solving calendar"),
    Command("f5,percent_sign", "app.lab", "Lab", "Step through the classic method"),
    CHANGE_OVER,
    Command("", "app.start_over", "Start over", "An empty board, with no history"),
)
SETTINGS = (
    Command("ctrl+n", "app.flip('skip_filled')", "Skip filled cells", "Or step on to every cell"),
    Command("", "app.flip('show_meter')", "Meter", "Hide it, or show it"),
    Command("", "app.flip('show_timer')", "Timer", "Hide it, or show it"),
    Command("", "app.flip('flash')", "Flashing", "Turn it off, or on"),
    Command("", "app.light_or_dark", "Light or dark", "Change between the two themes"),
)
WATCHING = (
    Command("space", "pause", "Pause", "Pause autosolve, or go on", True),
    Command("right,full_stop", "step", "Step", "One proposal, rejected ones too", True),
    Command("plus,equals_sign,up", "speed(1)", "Faster", "Double the speed", True),
    Command("minus,down", "speed(-1)", "Slower", "Halve the speed", True),
    Command("enter,end", "skip", "Skip", "Go to the end", True),
    Command("escape,exclamation_mark", "stop", "Stop", "Keep the key as it is, to edit it", True),
    Command("ctrl+z", "undo", "Undo", "Stop, and put the board back as it was"),
)
AFTERWARDS = (
    Command("question_mark", "review", "Walk-through", "A good way through the puzzle"),
    Command("ctrl+s", "share", "Share", "Copy a result that spoils nothing"),
)
HELP = Command("f1,backslash", "help", "Help", "What this screen is, and its keys", True)
REVIEWING = (
    Command("right,down,space,enter,question_mark", "turn(1)", "Next", "The next step", True),
    Command("left,up,backspace", "turn(-1)", "Back", "The step before", True),
    Command("home", "go(0)", "First", "The first step"),
    Command("end", "go(999)", "Last", "The last step"),
    Command("tab", "slowest", "Slowest", "The steps that took you longest, in turn", True),
    Command("escape,ctrl+r", "close", "Close", "Back to the puzzle", True),
)
THEME = Command("", "change_theme", "Theme", "Choose among all the themes")
# The app binds these two itself, since they work on every screen.
PALETTE = Command("ctrl+p,colon", "command_palette", "Palette", "Find any command by name", True)
QUIT = Command("ctrl+q,ctrl+c", "quit", "Quit", "Everything is already saved", True)


def bindings(*groups: tuple[Command, ...]) -> list[BindingType]:
    """The key bindings of those commands that have keys."""
    return [
        Binding(command.keys, command.action, command.title)
        for group in groups
        for command in group
        if command.keys
    ]
