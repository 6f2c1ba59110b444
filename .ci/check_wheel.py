"""The installed program has its packs and its models, and starts the game from any folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pexpect

PROGRAM = str(Path(sys.executable).with_name("cryptotui"))

for arguments in ([], ["play", "puzzles/daily.txt"]):
    game = pexpect.spawn(PROGRAM, arguments, env=os.environ | {"TERM": "xterm"}, timeout=60)
    game.expect("Autosolve")
    for key, text in [("+", "Endless"), ("%", "Step")]:
        game.send(key)
        game.expect(text)
    game.sendcontrol("q")
    game.expect(pexpect.EOF)
    assert game.wait() == 0

solve = [PROGRAM, "solve", "--json", "puzzles/hamlet.txt"]
assert "TO BE OR NOT TO BE" in json.loads(subprocess.check_output(solve))["plaintext"]
for options in (["--lang", "es"], ["--lang", "fr"], ["--lang", "de"], ["--engine", "classic"]):
    assert json.loads(subprocess.check_output(solve + options))["plaintext"]
print("The wheel works.")
