import nltk

from todolite.labels.topics import translations as module
from todolite.resources.language import use_nltk_corpora

CUCUMBER, KOHLRABI, BREAD = "07718472-n", "07733567-n", "07679356-n"


def test_a_foreign_noun_is_paired_with_the_english_text_that_it_means(tmp_path, monkeypatch):
    (folder := tmp_path / "corpora/extended_omw/wikt").mkdir(parents=True)
    rows = {
        "deu": [
            (CUCUMBER, "lemma", "Gurke"),
            (CUCUMBER, "def", "ein Gemüse"),
            (KOHLRABI, "lemma", "Oberrübe"),
        ],
        "fra": [(BREAD, "lemma", "pain"), ("00002098-a", "lemma", "inapte")],  # an English word, an adjective
        "rus": [(BREAD, "lemma", "хлеб")],
    }
    for code, own in rows.items():
        lines = [f"# Wiktionary\t{code}", *(f"{at}\t{code}:{kind}\t{word}" for at, kind, word in own)]
        (folder / f"wn-wikt-{code}.tab").write_text("\n".join(lines), "utf-8")
    use_nltk_corpora("wordnet")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path), *nltk.data.path])
    monkeypatch.setattr(module, "MIN_BYTES", 0)
    found = module.translations({"cucumber", "bread"}).to_pydict()
    assert dict(zip(*found.values(), strict=True)) == {"gurke": "cucumber", "хлеб": "bread"}
