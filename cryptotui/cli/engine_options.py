"""The options that choose an engine, shared by every command that solves or scores."""

import click

from cryptotui.cli.gathering import Command
from cryptotui.engines import ENGINES
from cryptotui.language.alphabet import LANGUAGES

engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINES),
    default=ENGINES[0],
    help="The strong default, or the textbook method.",
)
model_option = click.option(
    "--model", type=click.Path(readable=False), metavar="PATH", help="A model made by `train`."
)
lang_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The plaintext's language.",
)
neural_option = click.option(
    "--neural", is_flag=True, help="Let a language model judge close calls. It is an extra."
)
neural_model_option = click.option(
    "--neural-model",
    metavar="NAME|PATH",
    help="Another model for --neural, from the Hugging Face hub or a folder.",
)
seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="One seed always gives one answer."
)


def engine_options(command: Command) -> Command:
    """Gives a command `engine`, `model` and `lang`, for `choose_engine`."""
    return engine_option(model_option(lang_option(command)))


def neural_options(command: Command) -> Command:
    """Gives a command `neural` and `neural_model`, for `choose_engine`."""
    return neural_option(neural_model_option(command))
