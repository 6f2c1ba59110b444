import math
import pickle
import string
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest

from cryptotui import InputError, mcmc
from tests.solver.ciphers import SENTENCES

PAGE = " ".join(SENTENCES)[:1500]
HAMLET = "enter hamlet. to be, or not to be: that is the question. whether 'tis nobler in the mind"
TWENTY_EIGHT = string.ascii_lowercase + " ."
FIFTY_THREE = "= -,;:!?/.'\"()[]*" + string.digits + string.ascii_lowercase
ODDS = np.random.default_rng(3).dirichlet([3] * 4, 4)
TINY, SECRET = mcmc.Matrix.from_array(ODDS, "abc "), "abba  cab"


def plain_score(text):
    return sum(math.log(ODDS["abc ".index(a), "abc ".index(b)]) for a, b in pairwise(text))


def exact(temperature):
    """The posterior of each of the 24 keys, by enumeration."""
    weights = {
        key: math.exp(plain_score(SECRET.translate(str.maketrans("abc ", key))) / temperature)
        for key in map("".join, permutations("abc "))
    }
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def tiny(steps=30_000, **options):
    return mcmc.sample(SECRET, TINY, symbols="abc ", ends="none", steps=steps, seed=1, **options)


def distance(samples, temperature=1):
    """Total variation between where the chains spend their time and the exact posterior."""
    keys = np.array(list(samples.meanings))[samples.keys].view("U4").ravel()
    visits = Counter(keys.tolist())
    return sum(abs(visits[key] / len(keys) - p) for key, p in exact(temperature).items()) / 2


def lopsided(key, rng):
    """Rotates three entries, four times as often one way as the other; or else swaps two."""
    if rng.random() < 0.3:
        return mcmc.swap(key, rng), 0.0
    way = 1 if rng.random() < 0.8 else -1
    symbols = list(key)[:3]
    key.update(zip(symbols, [key[symbols[(at + way) % 3]] for at in range(3)], strict=True))
    return key, -way * math.log(4)


@pytest.mark.parametrize("temperature", [1, 2.5])
def test_the_chains_sample_the_exact_posterior(temperature):
    assert distance(tiny(temperature=temperature), temperature) < 0.02


@pytest.mark.parametrize("temperature", [0, 0.7, 1.5])
def test_at_the_wrong_temperature_they_do_not(temperature):
    assert distance(tiny(temperature=temperature)) > 0.06


def test_a_lopsided_proposal_in_python_samples_it_only_with_its_ratio():
    assert distance(tiny(chains=1, proposal=lopsided, score=plain_score)) < 0.04
    assert distance(tiny(8000, chains=1, proposal=lambda *given: lopsided(*given)[0])) > 0.08


def test_each_symbols_posterior_is_the_exact_marginal():
    for place, (symbol, shares) in enumerate(tiny().posterior(discard=100).items()):
        assert symbol == "abc "[place]
        for meaning, share in shares.items():
            marginal = sum(p for key, p in exact(1).items() if key[place] == meaning)
            assert share == pytest.approx(marginal, abs=0.02)


@pytest.mark.parametrize("ends", ["spaces", "none", "stationary"])
@pytest.mark.parametrize("own", [{}, {"proposal": mcmc.swap}])
@pytest.mark.parametrize("alphabet", [None, string.ascii_lowercase, TWENTY_EIGHT, FIFTY_THREE])
def test_the_record_is_true_at_every_step(alphabet, own, ends):
    matrix = mcmc.Matrix.from_text(PAGE, alphabet)
    key = mcmc.random_key(matrix.alphabet, 0)
    plain = f"«{HAMLET}»\n"
    secret, heat = mcmc.encipher(plain, key), np.linspace(9, 1, 40)
    samples = mcmc.sample(
        secret, matrix, steps=40, chains=2, temperature=heat, seed=0, ends=ends, **own
    )
    hidden = [at for at, char in enumerate(secret.lower()) if char in samples.symbols.lower()]
    accuracy = samples.accuracy(key)
    assert (accuracy == samples.accuracy(plain)).all()
    for chain, step in np.ndindex(2, 40):
        reading = samples.reading(chain, step)
        meanings = [samples.meanings[value] for value in samples.proposed[chain, step]]
        proposed = mcmc.decipher(secret, dict(zip(samples.symbols, meanings, strict=True)))
        now, change = samples.log_likelihood[chain, step], samples.change[chain, step]
        accepted = samples.draw[chain, step] < math.exp(min(0, change / heat[step]))
        assert samples.accepted[chain, step] == accepted
        assert matrix.score(reading, ends=ends) == pytest.approx(now)
        assert matrix.score(proposed, ends=ends) == pytest.approx(now + change * (not accepted))
        assert accuracy[chain, step] == np.mean([reading[at] == plain[at] for at in hidden])
    assert matrix.score(samples.best, ends=ends) == pytest.approx(samples.log_likelihood.max())
    assert mcmc.decipher(secret, samples.best_key) == samples.best
    assert {len(column) for column in samples.columns().values()} == {80}


@pytest.mark.parametrize("own", [{}, {"score": mcmc.Matrix.load().score}])
def test_stepping_running_and_sampling_make_one_chain(own):
    def cooling(step):
        return 50 / (step + 1)

    whole = mcmc.sample(HAMLET, steps=100, temperature=cooling, seed=7, **own)
    chain = mcmc.Chain(HAMLET, seed=7, **own)
    steps = [chain.step(cooling(at)) for at in range(30)]
    rest = chain.run(70, cooling)
    assert [step.log_likelihood for step in steps] == whole.log_likelihood[0, :30].tolist()
    assert (rest.keys[0] == whole.keys[0, 30:]).all()
    assert (chain.steps, chain.key, chain.reading) == (100, whole.key(), whole.reading())
    assert len(set(whole.log_likelihood[:, -1])) == 4


def test_a_step_says_what_it_would_change():
    chain = mcmc.Chain(HAMLET, seed=1)
    for _ in range(20):
        before, step = chain.key, chain.step()
        assert len(step.move) == 2
        assert chain.key == (before | step.move if step.accepted else before)


def test_without_a_seed_chains_are_new_but_can_be_made_again():
    first, second = (mcmc.sample(HAMLET, steps=50) for _ in range(2))
    assert (first.draw != second.draw).all()
    assert (mcmc.sample(HAMLET, steps=50, seed=first.seed).keys == first.keys).all()
    assert pickle.loads(pickle.dumps(first)).best == first.best


@pytest.mark.parametrize("own", [{}, {"proposal": mcmc.swap}])
def test_a_start_is_taken_and_what_is_fixed_stays(own):
    key = mcmc.random_key(seed=1)
    assert mcmc.Chain(HAMLET, start=key, **own).key == key
    samples = mcmc.sample(HAMLET, steps=200, temperature=99, fixed={"t": "x"}, seed=0, **own)
    assert samples.posterior(0)["T"]["X"] == 1


@pytest.mark.parametrize("hidden", [string.ascii_lowercase, TWENTY_EIGHT, TWENTY_EIGHT[:26] + "."])
def test_it_sees_what_is_enciphered_and_gives_the_punctuation_back(hidden):
    matrix = mcmc.Matrix.from_text(" ".join(SENTENCES), TWENTY_EIGHT, smoothing=0.01)
    plain = matrix.clean(PAGE)
    samples = mcmc.sample(
        mcmc.encipher(plain, mcmc.random_key(hidden, 5)), matrix, chains=8, seed=0
    )
    assert (samples.symbols, samples.best) == (hidden, plain)


def test_a_chain_climbs_out_of_impossible_keys():
    matrix = mcmc.Matrix.from_text(PAGE, TWENTY_EIGHT, smoothing=0)
    plain = matrix.clean(PAGE)
    secret = mcmc.encipher(plain, mcmc.random_key(TWENTY_EIGHT, 2))
    samples = mcmc.sample(secret, matrix, chains=8, seed=0)
    assert np.isfinite(samples.log_likelihood).all()
    assert samples.best == plain


def test_a_cipher_may_have_symbols_of_its_own():
    signs = "αβγδεζηθικλμνξοπρστυφχψω♠♥"
    plain = mcmc.Matrix.load().clean(PAGE)
    secret = mcmc.encipher(plain, dict(zip(signs, string.ascii_uppercase, strict=True)))
    with pytest.raises(InputError, match="as symbols"):
        mcmc.sample(secret)
    samples = mcmc.sample(secret, symbols=set(secret) - {" "}, seed=0)
    assert samples.accuracy(plain).max() > 0.99


def test_enciphering_keeps_case_and_whatever_the_key_lacks():
    key = {"A": "B", "B": "C", "C": "A"}
    assert mcmc.encipher("Cab, é!", key) == "Bca, é!"
    assert mcmc.decipher("Bca, é!", key) == "Cab, é!"
    assert mcmc.decipher("a b", {"A": " ", " ": "B", "B": "A"}) == " ba"
    assert mcmc.decipher("aA", {"a": "A", "A": "a"}) == "Aa"


def test_random_keys_are_uniform():
    rng = np.random.default_rng(0)
    drawn = Counter("".join(mcmc.random_key("abc", rng).values()) for _ in range(1200))
    assert list(drawn.values()) == pytest.approx([200] * 6, abs=45)


def test_a_users_text_stays_text_in_a_notebook():
    html = mcmc.sample(f"<1> & {HAMLET}", steps=1)._repr_html_()
    assert "<1>" not in html
    assert "&lt;1&gt; &amp;" in html


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("ciphertext", value) for value in ("", b"abc", "123 456")],
        ("matrix", ODDS),
        *[("steps", value) for value in (0, 2.5, "9", True, 10**12)],
        ("chains", -1),
        *[("temperature", value) for value in (-1, math.nan, "hot", [1, 2], lambda step: None)],
        ("seed", "x"),
        *[("start", value) for value in ("ABC", {"A": "E", "B": "E"}, {"A": "?"}, {"AB": "C"})],
        ("fixed", mcmc.random_key(seed=0)),
        ("symbols", "aa"),
        ("ends", "both"),
        *[("proposal", f) for f in (3, lambda key, rng: None, lambda key, rng: key | {"A": "?"})],
        *[("score", f) for f in (3, lambda text: None, lambda text: math.nan)],
    ],
)
def test_a_wrong_argument_is_named(name, value):
    with pytest.raises(InputError, match=name):
        mcmc.sample(**{"ciphertext": HAMLET, "steps": 9, name: value})


def test_a_posterior_leaves_out_the_first_half_by_default():
    samples = tiny(100)
    assert samples.posterior() == samples.posterior(discard=50) != samples.posterior(discard=0)
