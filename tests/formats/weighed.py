"""A paste, read and solved as `cryptotui solve` does it."""

from cryptotui.formats.options import DEFAULTS
from cryptotui.formats.reader import read_pack
from cryptotui.solver.engine import finish
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.solver.weighing import weigh_all


def weighed(text, options=DEFAULTS):
    pack = read_pack(text, options)
    return finish(weigh_all(map(pack.source, range(len(pack))), TemperedEngine(), seed=0))
