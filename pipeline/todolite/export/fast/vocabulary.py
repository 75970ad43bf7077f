"""Train the fast encoder's own WordPiece vocabulary: the commonest words whole, and pieces for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from string import ascii_lowercase, digits, punctuation

from spellchecker import SpellChecker
from tokenizers import Tokenizer, decoders
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer
from tokenizers.trainers import WordPieceTrainer

from todolite.core.languages import is_foreign_script
from todolite.encoder.tokens import TodoTokenizer

UNKNOWN, INSIDE, PLAIN = "[UNK]", "##", ascii_lowercase + digits
PIECES, LETTERS = 1 / 6, 1 / 12  # at most, as shares of the vocabulary
OWN_WEIGHT, ENGLISH_AMONG_MANY = 0.1, 0.2  # against the words of the teacher's languages as a whole
NOUN_SHARE = 2e-6  # added to each noun's, as people list foods and things more than they talk of them


def train_vocabulary(
    texts: Sequence[str], nouns: Sequence[str], teacher: TodoTokenizer, size: int
) -> Tokenizer:
    """For the texts and the nouns, and for the rest of the languages that the teacher reads."""
    splitter = _tokenizer({}, teacher)
    common = Counter(SpellChecker().word_frequency.dictionary).most_common(2 * size)
    sources: list[tuple[Iterable[tuple[str, float]], float]] = [
        (common, ENGLISH_AMONG_MANY if teacher.is_multilingual else 1.0),
        (Counter(texts).items(), OWN_WEIGHT),
        (Counter(nouns).items(), NOUN_SHARE * len(nouns)),
    ]
    if teacher.is_multilingual:  # whose tokens come commonest first, so Zipf's law gives their counts
        sources.append((((teacher.text([at]), 1 / (at + 1)) for at in range(teacher.size)), 1.0))
    shares = defaultdict[str, float](float)
    for counts, weight in sources:
        for word, share in _word_shares(counts, splitter).items():
            if teacher.is_multilingual or not is_foreign_script(word):
                shares[word] += weight * share
    words = [*punctuation, *sorted(shares, key=shares.__getitem__, reverse=True)[: 4 * size]]
    alphabet = set(islice(dict.fromkeys(chain(PLAIN, *words)), int(LETTERS * size)))
    words = list(filter(alphabet.issuperset, words))
    tokens = dict.fromkeys([UNKNOWN, *PLAIN, *_pieces(words, splitter, int(PIECES * size)), *words])
    return _tokenizer({token: at for at, token in enumerate(islice(tokens, size))}, teacher)


def _word_shares(counts: Iterable[tuple[str, float]], splitter: Tokenizer) -> dict[str, float]:
    words = defaultdict[str, float](float)
    for text, count in counts:
        for word, _ in splitter.pre_tokenizer.pre_tokenize_str(splitter.normalizer.normalize_str(text)):
            words[word] += count
    total = sum(words.values())
    return {word: count / total for word, count in words.items()}


def _pieces(words: list[str], untrained: Tokenizer, size: int) -> list[str]:
    """Each word counts once, as the words that will need pieces are rare ones."""
    # Left to itself, the trainer numbers these letters at random, and breaks its ties by those numbers.
    inside = sorted({INSIDE + letter for letter in chain(PLAIN, *(word[1:] for word in words))})
    untrained.train_from_iterator(
        words, WordPieceTrainer(vocab_size=size, special_tokens=inside, show_progress=False)
    )
    return sorted(untrained.get_vocab())


def _tokenizer(tokens: dict[str, int], teacher: TodoTokenizer) -> Tokenizer:
    tokenizer = Tokenizer(WordPiece(tokens, unk_token=UNKNOWN))
    # In other scripts, what this takes for accents are vowels.
    tokenizer.normalizer = BertNormalizer(strip_accents=not teacher.is_multilingual)
    tokenizer.pre_tokenizer, tokenizer.decoder = BertPreTokenizer(), decoders.WordPiece()
    return tokenizer
