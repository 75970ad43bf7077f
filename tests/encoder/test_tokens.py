from todolite.encoder.tokens import DESCRIPTION, LIST, OTHER, TodoTokenizer


def test_tokens_are_typed_by_their_source_and_cut_to_the_limit(minilm):
    tokenizer = TodoTokenizer.load(minilm / "tokenizer.json", max_tokens=8, pad_id=0)
    ids, mask, types = tokenizer.pad(tokenizer.encode(["buy milk", "word " * 50], ["today", "work"]))
    assert types[0].tolist() == [OTHER, DESCRIPTION, DESCRIPTION, OTHER, LIST, OTHER, OTHER, OTHER]
    assert mask.sum(1).tolist() == [6, 8]
    assert LIST in types[1]
    assert ids[0, -1] == 0
