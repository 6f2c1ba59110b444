"""The Textual app."""

import os

# Under the Kitty keyboard protocol, Textual takes ctrl+q on a Russian layout for ctrl+й, and
# gives the keypad's keys names of their own. Without it, the terminal translates both. Textual
# reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
