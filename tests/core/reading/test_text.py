"""A column of messages becomes words."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2
from sklearn.metrics import average_precision_score

from optprec_core import OptPrecClassifier, read_dataset
from optprec_core.data.holdout import hold_out
from optprec_core.data.words import marked, words_in
from optprec_core.reading import read_table
from optprec_core.reading.matching import match_features
from optprec_core.reading.roles import guess_roles
from tests.support.messages import as_csv, message_file, messages

TEXTS, Y = messages()
TEST = np.arange(len(Y)) % 3 == 1
SPLIT = np.where(TEST, "test", "train")


def test_the_words_are_scikit_learns_most_telling_on_the_training_rows():
    data = read_dataset(message_file(split=SPLIT), text="text", split="split")
    counter = CountVectorizer(token_pattern=r"\w+", binary=True)
    counts = counter.fit_transform(np.array(TEXTS)[~TEST])
    scores = dict(zip(counter.get_feature_names_out(), chi2(counts, Y[~TEST])[0], strict=True))
    assert [scores[word] for word in data.feature_names] == pytest.approx(
        sorted(scores.values())[::-1][:80]
    )
    columns = [counter.vocabulary_[word] for word in data.words]
    assert np.array_equal(data.X, counter.transform(TEXTS)[:, columns].toarray())
    assert data.faces.tolist() == TEXTS


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_nothing_in_a_held_out_row_changes_the_words(share):
    data, held_out = read_dataset(message_file(), text="text"), hold_out(Y, share)
    leaky = np.where(held_out & Y, "secret", data.faces)
    other = replace(data, faces=leaky, y=Y ^ (held_out & (np.arange(len(Y)) % 2 == 0)))
    assert other.prepared(~held_out).words == data.prepared(~held_out).words != data.words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Él está AQUÍ, señor_x", ["él", "está", "aquí", "señor", "x"]),
        (unicodedata.normalize("NFD", "Café crème"), ["café", "crème"]),
        ("Выиграй ПРИЗ!", ["выиграй", "приз"]),
        ("मुफ़्त इनाम जीतें", unicodedata.normalize("NFKC", "मुफ़्त इनाम जीतें").split()),
        ("اربح جائزةً", ["اربح", "جائزةً"]),
        ("무료 상품", ["무료", "상품"]),
        ("免费领取iPhone。好", ["免费", "费领", "领取", "iphone", "好"]),
        ("ฟรี", ["ฟร", "รี"]),
        ("a_b 🙂", ["a", "b"]),
        ("a_b", ["a", "b"]),
    ],
)
def test_any_alphabet_is_split_and_marked(text, words):
    assert words_in(text) == words
    pieces = marked(text, {words[0]: 0.5})
    assert "".join(piece for piece, _ in pieces) == unicodedata.normalize("NFKC", text)
    assert [piece.lower() for piece, value in pieces if value] == [words[0]]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("order", [1, -1])
def test_prose_is_proposed_and_named_however_the_file_is_saved(delimiter, order):
    texts = [*TEXTS[:5], "Two lines,\nand a # sign; too", "", *TEXTS[7:]]
    content = as_csv(dict([("body", texts), ("label", Y.astype(int))][::order]), delimiter)
    assert guess_roles(read_table(content), "label") == (None, None, None, "body")
    for options in ({}, {"code_text": True}, {"features": ["body"]}):
        with pytest.raises(ValueError, match=re.escape("To fit on its words, pass text='body'.")):
            read_dataset(content, **options)
    assert read_dataset(content, text="body").faces.tolist() == texts


@pytest.mark.parametrize("cell", ["Ann Lee {}", "2024-01-{:02} 10:30:00", "a/b/c/{}.png", "id-{}"])
def test_names_dates_and_paths_are_no_prose(cell):
    content = as_csv({"a": [cell.format(i) for i in range(30)], "label": Y[:30].astype(int)})
    assert guess_roles(read_table(content), "label").text is None


def test_numbers_stand_beside_the_words_and_a_new_file_gets_both():
    free = [f"{i % 7}" if i % 50 else "" for i in range(len(Y))]
    data = read_dataset(message_file(free=free), text="text", fill_gaps=True)
    assert (data.feature_names[0], data.X.shape[1]) == ("free", 81)
    assert "free (word)" in data.feature_names
    table = read_table(as_csv({"FREE": free, "Text": TEXTS}), like=data)
    assert np.array_equal(match_features(table, data).X, data.X)
    with pytest.raises(ValueError, match="no column 'text'"):
        match_features(read_table(as_csv({"free": free, "body": TEXTS}), like=data), data)


@pytest.mark.parametrize("texts", [["!", "?"], ["", ""]])
def test_a_text_without_words_gets_a_cure(texts):
    with pytest.raises(ValueError, match="too few words"):
        read_dataset(as_csv({"t": texts * 10, "y": [0, 1] * 10}), label="y", text="t")


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
def test_spam_is_found(public_data):
    data = read_dataset(public_data / "retrieval/sms_spam.csv", text="text")
    held_out = hold_out(data.y, 0.25)
    X = data.prepared(~held_out).X
    scores = OptPrecClassifier().fit(X[~held_out], data.y[~held_out]).decision_function(X[held_out])
    assert average_precision_score(data.y[held_out], scores) >= 0.93


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("sep", [",", "\t"])
def test_no_message_is_taken_for_a_header_and_no_row_number_for_a_feature(header, index, sep):
    frame = pd.DataFrame({"kind": np.where(Y, "spam", "ham"), "text": TEXTS})
    content = frame.to_csv(header=header, index=index, sep=sep).encode()
    table = read_table(content)
    text = guess_roles(table, table.column_names[-2]).text
    assert text == ("text" if header else f"column {1 + index}")
    data = read_dataset(content, text=text)
    assert (data.faces.tolist(), data.feature_names) == (TEXTS, data.words)


@pytest.mark.parametrize("title", ["Messages\n", "Messages,\n,\n", ",Values\n", "A\n\nB\n"])
def test_a_title_above_words_alone_is_skipped(title):
    frame = pd.DataFrame({"kind": np.where(Y, "spam", "ham"), "text": TEXTS})
    data = read_dataset((title + frame.to_csv(index=False)).encode(), text="text")
    assert (data.faces.tolist(), data.y.tolist()) == (TEXTS, Y.tolist())


def test_a_first_row_without_its_message_is_no_title():
    frame = pd.DataFrame({"kind": np.where(Y, "spam", "ham"), "text": ["", *TEXTS[1:]]})
    assert len(read_table(frame.to_csv(index=False, header=False).encode()).row_ids) == len(Y)
