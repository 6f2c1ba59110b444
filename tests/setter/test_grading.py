from cryptotui.formats.quotations.quotation import Quotation
from cryptotui.language.model import load_model
from cryptotui.setter.grading import Difficulty, effort, grade, promising_first, starting_letter

PLAIN = (
    "There is nothing in the house that the children have not found, and there is nothing"
    " that they have found that is still in the house."
)
KNOTTY = "Six jumpy zebras vex my dozy bulldog, quaffing plum brandy."


def test_a_long_text_of_common_words_is_easy_and_a_short_one_of_rare_words_is_hard():
    model = load_model()
    assert (grade(PLAIN, model), grade(KNOTTY, model)) == (Difficulty.EASY, Difficulty.HARD)


def test_the_starting_letter_is_in_the_text_and_saves_effort():
    model = load_model()
    letter = starting_letter(KNOTTY, model)
    assert letter in KNOTTY.upper()
    assert effort(KNOTTY, model, given=letter) < effort(KNOTTY, model)


def test_nothing_is_left_to_guess_when_every_letter_is_given():
    model = load_model()
    assert effort(PLAIN, model, given=model.alphabet.letters) == 0


def test_a_text_is_easier_in_its_own_language():
    text = "L'eau de la rivière est trop froide pour qu'on s'y baigne avant le mois de juin."
    assert effort(text, load_model("fr")) < effort(text, load_model("en"))


def test_a_passage_of_an_unlikely_length_is_put_off_but_not_lost():
    long, short = Quotation(PLAIN, "", ""), Quotation(KNOTTY, "", "")
    assert list(promising_first([long, short], Difficulty.HARD)) == [short, long]
    assert list(promising_first([long, short], None)) == [long, short]
