import json
import random
from collections import Counter

import pytest

from mlm.classroom.examples import worksheet_file
from mlm.classroom.game import dealing, playing
from mlm.classroom.worksheets.questions import Question
from mlm.errors import InputError
from mlm.web.replies import ViewRequest
from mlm.web.tabs import TABS
from tests import plain
from tests.findings.game import game_finding

SHEET = """\
I put the _ in the lock and turned it. | key
It is raining cats and _. | dogs
A spider has _ legs. | eight / 8
We drank our coffee in a little _ in Paris. | café / bistro
The animal with the longest neck is the _. | giraffe
"""


@pytest.fixture
def own_sheet(tmp_path, monkeypatch):
    monkeypatch.setenv("MLM_EXAMPLES", str(tmp_path))
    (tmp_path / "worksheets").mkdir()
    return lambda text: (tmp_path / "worksheets/beat-bert.txt").write_text(text, encoding="utf-8")


def ask(**settings):
    return ViewRequest(TABS["beat"], "answer", settings).reply()


def faults(result):
    return [fault for each in result.findings() if (fault := game_finding.fault(result, each.text))]


@pytest.mark.slow
def test_each_sentence_is_fair_to_bert_and_has_a_true_verdict():
    deck = dealing.read_deck()
    assert len(deck) == len(worksheet_file("beat-bert").read_text(encoding="utf-8").splitlines()) - 1 >= 40
    rounds = [playing.Round(None, False, each) for each in playing.ask_models(list(deck.values()))]
    games = [playing.Game(list(deck), [each], "Next _.", None, None) for each in rounds]
    assert [fault for each in games for fault in faults(each)] == []
    kinds = Counter(finding.kind for each in games for finding in each.findings())
    assert min(kinds["right"], kinds["left"], kinds["fooled"]) >= 13  # enough for five games with no repeat
    assert kinds["no-token"] == 0


@pytest.mark.slow
def test_every_game_mixes_the_kinds_and_avoids_the_last_four():
    deck, chance, played, hands = dealing.read_deck(), random.Random(0), [], set()
    for _ in range(20):
        hand = dealing.deal(deck, played[:20], chance)
        kinds = [each.kind for each in playing.ask_models(list(hand.values()))]
        assert (len(kinds), kinds[0], "left" in kinds, kinds.count("fools") >= 2) == (5, "right", True, True)
        assert not hand.keys() & set(played[:20])
        played = [*hand, *played]
        hands.add(frozenset(hand))
    assert len(hands) == 20


def test_scoring_follows_the_worksheet_and_the_models(own_sheet):
    own_sheet(SHEET)
    deck = dealing.read_deck()
    result = playing.play(deck, ["KEY", "cats", "8", "Cafe", playing.PASS])
    assert [each.right for each in result.rounds] == [True, False, True, True, False]
    assert [each.points[1:] for each in result.rounds[:3]] == [(True, False), (True, True), (False, False)]
    assert (result.rounds[-1].guess, result.scores, faults(result)) == (None, [3, 3, 1], [])
    first = result.rounds[0].answers
    assert playing.best(first.masked).probability == pytest.approx(
        plain.probability(first.masked.prediction.text, "key"), abs=1e-3
    )
    after_the_left = plain.log_probabilities(first.causal.prediction.ids, "gpt2")[-1]
    assert plain.tokenizer("gpt2").decode(after_the_left.argmax()) == playing.best(first.causal).token
    for guesses, to_beat, kinds in [(["?"] * 5, 0, "lost drew"), (["key", "dogs", "8", "bistro", "?"], 5, "won lost")]:
        result = playing.play(deck, guesses, to_beat)
        assert ([each.kind for each in result.findings()][1::2], faults(result)) == (kinds.split(), [])


def test_a_false_verdict_is_caught():
    result = playing.play({"a": Question(1, "It is raining cats and _.", "dogs")}, ["dogs"])
    for false in "You beat BERT, 1 to 1.", "The words before the blank were enough for BERT, but not for GPT-2.":
        assert game_finding.fault(result, false) == f"False: {false}"


def test_a_reply_holds_no_answer_before_its_guess(own_sheet):
    own_sheet(SHEET)
    names = "-".join(dealing.read_deck())
    assert "lock" in (first := json.dumps(ask(sentences=names)))
    assert "key" not in first
    assert "raining" in (second := json.dumps(ask(sentences=names, guesses="<img src=x>")))
    assert "dogs" not in second
    refused = ask(sentences=names, guesses="key\n_")
    assert "Your guess has a blank" in refused["html"]
    assert "dogs" not in json.dumps(refused)
    assert "<img" not in ask(sentences=names, guesses="<img src=x>")["html"]


@pytest.mark.slow
def test_a_link_outlasts_additions_and_says_when_a_sentence_is_gone(own_sheet, tmp_path):
    assert len(dealing.read_deck()) >= 40  # a teacher's folder that lacks the file
    own_sheet(SHEET)
    dealt = ask()["result"]
    names = "-".join(dealt["sentences"])
    assert len(ask(played=names)["result"]["sentences"]) == 5  # there are no others
    own_sheet(f"Bees make _. | honey\nNo blank here. | x\n{SHEET.replace('| key', '| key / keys')}")
    assert ask(sentences=names)["result"] == dealt
    own_sheet(SHEET.replace("spider", "crab"))
    with pytest.raises(InputError, match="no longer has 1 of the 5 sentences"):
        ask(sentences=names)
    with pytest.raises(InputError, match="link is damaged"):
        ask(sentences=names[:20])
    own_sheet(SHEET.replace(" | key", ""))
    with pytest.raises(InputError, match=r"needs 5 sentences .* beat-bert\.txt has 4"):
        ask()
