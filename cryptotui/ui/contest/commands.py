"""The keys of the contest's screens."""

from cryptotui.ui.play.commands import HELP, Command

ROUND = (
    Command("greater_than_sign", "turn(1)", "Next", "The next question", True),
    Command("less_than_sign", "turn(-1)", "Back", "The question before", True),
    Command("f2", "questions", "Questions", "List them all, and go to one", True),
    Command("enter", "answer", "Answer", "Have the timed question checked, or write a keyword"),
    Command("at", "keyword", "Keyword", "Write the answer to a keyword question"),
    Command("ctrl+z", "undo", "Undo", "Take back a move in this question", True),
    Command("ctrl+y", "redo", "Redo", "Make it again"),
    Command(
        "number_sign", "frequencies", "Counts", "Letters and pairs, beside the language's", True
    ),
    Command("f4", "notes", "Notes", "All that the question tells you"),
    Command("escape,ctrl+s", "leave", "Hand in", "End the round, or take a break from it", True),
    Command("f1,backslash", "help", "Rules", "The rules, and every key", True),
)
WITHHELD = Command(
    "question_mark,exclamation_mark,slash,equals_sign,ctrl+t,ctrl+r", "refuse", "", ""
)
RESULTS = (
    Command("down,right,greater_than_sign", "turn(1)", "Next", "The next question", True),
    Command("up,left,less_than_sign", "turn(-1)", "Back", "The question before", True),
    Command("question_mark,ctrl+r", "review", "Walk-through", "A good way through it", True),
    Command("ctrl+s", "share", "Share", "Copy a result that spoils nothing", True),
    Command("escape", "close", "Close", "Back to the contests", True),
    HELP,
)
LOBBY = (
    Command("enter", "take", "Open", "Deal this round, or open it", True),
    Command("escape,f8", "close", "Close", "Leave the contests", True),
    HELP,
)
