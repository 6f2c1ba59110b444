"""Coarse words, which the game never volunteers, since a class may be playing."""

import codecs
from collections.abc import Iterable

# In ROT13, for the shipped languages. A stem stands for every word that begins with it.
_STEMS = """
    SHPX FUVG PHAG OVGPU JUBER FYHG AVTTRE AVTTN SNTTBG JNAX GJNG CVFF NFFUBYR NEFRUBYR
    ONFGNEQ QVYQB CBEA OYBJWBO ZBGURESHPX OHYYFUVG
"""
_WORDS = """
    NFF NFFRF NEFR PBPX PBPXF QVPX QVPXF GVG GVGF OBBO OBBOF SNT SNTF ENCR ENCRQ ENCRF
    ENCVFG PHZ CHFFL CRAVF INTVAN NANY NAHF FRK FRKL UBEAL UBZB QLXR QLXRF XVXR PBBA PBBAF
    FCVP PUVAX TBBX WNC WNCF ARTEB ARTEBRF ERGNEQ ERGNEQRQ PENC CEVPX CEVPXF CHGN CHGNF CHGB
    ZVREQN WBQRE CBYYN PBWBARF ZNEVPBA PNOEBA ZREQR CHGNVA CHGR CHGRF FNYBCR PBAANEQ
    PBAANFFR RAPHYR AVDHRE PUVRE FPURVFFR FPURVFF NEFPU NEFPUYBPU SBGMR SVPXRA UHER UHERA
    AHGGR ARTRE FPUYNZCR
"""
_BARRED_STEMS = tuple(codecs.decode(_STEMS, "rot13").split())
_BARRED = frozenset(codecs.decode(_WORDS, "rot13").split())


def is_decent(word: str) -> bool:
    """Whether a word in capitals may be suggested to anyone."""
    return word not in _BARRED and not word.startswith(_BARRED_STEMS)


def decent(words: Iterable[str]) -> list[str]:
    """Those of the words that may be."""
    return list(filter(is_decent, words))
