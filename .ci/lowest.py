"""Print the lowest version that pyproject.toml allows of each library, as pip's constraints."""

import re
import sys
import tomllib
from pathlib import Path

# A later Python has no builds of the oldest NumPy and Numba.
COMPILED = () if sys.version_info < (3, 13) else ("numpy", "numba", "llvmlite")

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    if (floor := re.match(r"([\w-]+)>=([\d.]+)", requirement)) and floor[1] not in COMPILED:
        print(f"{floor[1]}=={floor[2]}")
