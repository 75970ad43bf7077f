import pytest

from todolite.core.languages import TOGETHER, count_not_english, is_other_language


@pytest.mark.parametrize(
    ("text", "in_english_corpus", "in_multilingual_corpus"),
    [
        ("water the ferns", False, False),
        ("email zoë about the café", False, False),
        ("learn π to 30 digits", False, False),
        ("12:30", False, False),
        ("call priyanka", False, False),
        ("ขาย phone case", True, True),
        ("blumen gießen", False, True),
        ("полить цветы", True, True),
        ("给 bob 打电话", True, True),
    ],
)
def test_other_languages_are_told_by_script_and_then_by_dictionary(
    text, in_english_corpus, in_multilingual_corpus
):
    assert is_other_language(text, False) == in_english_corpus
    assert is_other_language(text, True) == in_multilingual_corpus


POLISH = ["Kupić żółty ser", "zadzwonić do mamy", "mleko", "odebrać paczkę z poczty", "zapłacić za prąd"]
TURKISH = ["Süt ve ekmek al", "annemi ara", "faturaları öde", "çöpü çıkar", "ekmek"]  # noqa: RUF001
ENGLISH = [
    *("Call Małgorzata Wiśniewska", "email Çağrı Öztürk", "lunch with Søren and Zoë", "gochujang", "hw"),  # noqa: RUF001
    *("kubectl rollout nginx", "bump webpack, eslint", "pico de gallo", "crème fraîche", "JIRA-12 oauth"),
    *("pay rent", "water the ferns", "milk", "12:30", "\U0001f95b", "\0\x1b\ufffe\ud800", ""),
]


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        (POLISH, 5),
        (TURKISH, 5),
        (["Eier", "Mehl", "Zwiebeln", "Äpfel", "Käse"], 5),
        (POLISH[:1], 1),
        (["Umyć okna"], 1),
        ([*ENGLISH, "oprati suđe", "očistiti kuću"], 2),
        ([*POLISH, "полить цветы"], 6),
        ([*ENGLISH * 5, POLISH[0], POLISH[3], TURKISH[0]], 3),
        (POLISH * (TOGETHER // 2), TOGETHER * 5 // 2),
        (ENGLISH, 0),
        ([*ENGLISH * 40, "Małgorzata Joanna Wiśniewska"], 0),
        *(([text], 0) for text in ENGLISH),
        ([], 0),
    ],
)
def test_other_languages_are_counted_but_names_and_jargon_are_not(texts, count):
    assert count_not_english(iter(texts)) == count
