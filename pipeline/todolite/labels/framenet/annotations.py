"""FrameNet's annotated sentences.

NLTK finds the files. Their XML is read directly, because NLTK's objects take ten times as long to build.
"""

import random
from collections.abc import Iterator
from pathlib import PurePath
from xml.etree import ElementTree

from nltk.corpus import framenet

from todolite.core.progress import progress
from todolite.labels.framenet.identifier import Target
from todolite.labels.framenet.lexicon import Lexicon, word_key
from todolite.params import FrameModelParams

# The test documents of Das et al. and Open-SESAME. Nothing is trained on them.
TEST_DOCUMENTS = {
    "ANC__110CYL067",
    "ANC__110CYL069",
    "ANC__112C-L013",
    "ANC__IntroHongKong",
    "ANC__StephanopoulosCrimes",
    "ANC__WhereToHongKong",
    "KBEval__atm",
    "KBEval__Brandeis",
    "KBEval__cycorp",
    "KBEval__parc",
    "KBEval__Stanford",
    "KBEval__utd-icsi",
    "LUCorpus-v0.3__20000410_nyt-NEW",
    "LUCorpus-v0.3__AFGP-2002-602187-Trans",
    "LUCorpus-v0.3__enron-thread-159550",
    "LUCorpus-v0.3__IZ-060316-01-Trans-1",
    "LUCorpus-v0.3__SNO-525",
    "LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW",
    "Miscellaneous__Hound-Ch14",
    "Miscellaneous__SadatAssassination",
    "NTI__NorthKorea_Introduction",
    "NTI__Syria_NuclearOverview",
    "PropBank__AetnaLifeAndCasualty",
}
EXEMPLAR_WINDOW = 6  # words on each side of the verb


def training_targets(lexicon: Lexicon, params: FrameModelParams) -> tuple[list[Target], list[Target]]:
    """Targets in running text and in exemplars, none of them in a sentence of a test document."""
    names = sorted({PurePath(entry.filename).stem for entry in framenet.docs_metadata()} - TEST_DOCUMENTS)
    held_out = {target.text for target in held_out_targets()}
    running_text = [target for name in names[: params.max_documents] for target in _document_targets(name)]
    exemplars = [_cropped(target) for target in _exemplars(lexicon, params) if target.text not in held_out]
    return [target for target in running_text if target.text not in held_out], exemplars


def held_out_targets() -> list[Target]:
    return [target for name in sorted(TEST_DOCUMENTS) for target in _document_targets(name)]


def _document_targets(name: str) -> list[Target]:
    return [
        Target(text, start, word_key(annotation["luName"]), annotation["frameName"])
        for text, start, annotation in _annotated(f"fulltext/{name}.xml")
        if "luName" in annotation and "frameName" in annotation
    ]


def _exemplars(lexicon: Lexicon, params: FrameModelParams) -> Iterator[Target]:
    """Example sentences for each sense of the verbs that have several, one of them an event."""
    wanted = [
        (word, sense)
        for word, senses in lexicon.senses.items()
        if word.endswith(".v") and len(senses) > 1 and any(sense.frame in lexicon.events for sense in senses)
        for sense in senses
        if params.exemplars and sense.examples
    ]
    for word, sense in progress(wanted, "reading exemplars", "senses"):
        annotated = _annotated(f"lu/lu{sense.id}.xml")
        found = [Target(text, start, word, sense.frame) for text, start, _ in annotated]
        yield from random.Random(params.seed).sample(found, min(params.exemplars, len(found)))


def _cropped(target: Target) -> Target:
    before = " ".join([*target.text[: target.start].split()[-EXEMPLAR_WINDOW:], ""])
    after = " ".join(target.text[target.start :].split()[: EXEMPLAR_WINDOW + 1])
    return target._replace(text=before + after, start=len(before))


def _annotated(file: str) -> Iterator[tuple[str, int, dict[str, str]]]:
    """Each annotation's sentence, the offset of its target, and its attributes."""
    with framenet.abspath(file).open() as stream:
        root = ElementTree.parse(stream).getroot()
    for sentence in root.iterfind(".//{*}sentence"):
        for annotation in sentence.iterfind("{*}annotationSet"):
            if labels := annotation.findall("{*}layer[@name='Target']/{*}label[@start]"):
                start = min(int(label.attrib["start"]) for label in labels)
                yield sentence.findtext("{*}text", ""), start, annotation.attrib
