"""Result -> what a command prints without `--json`."""

from collections.abc import Iterable

from mlm import results
from mlm.cli.terminal import print_table
from mlm.inference.readable import visible
from mlm.masking import IGNORED_LABEL


def prediction(result: results.Prediction) -> None:
    _origin(result)
    print("Input:", _tokens(result.tokens))
    for number, blank in enumerate(result.blanks, start=1):
        heading = "token" if len(result.blanks) == 1 else f"blank {number}"
        rows = [(visible(c.token), f"{c.probability:.4f}", f"{c.logit:.2f}") for c in blank.candidates]
        print_table([heading, "probability", "logit"], rows)
        if blank.guesses:
            print_table(
                ["guess", "pieces", "log-probability", "rank"],
                [(g.word, _tokens(g.pieces), f"{g.log_probability:.3f}", g.rank or "-") for g in blank.guesses],
            )
    print("Completed:", result.completion)
    _notes(result.notes)


def left_only(result: results.LeftOnly) -> None:
    _sections({"Full text": result.full, "Cut": result.cut, "Cut, with a stop": result.cut_with_stop})


def comparison(result: results.Comparison) -> None:
    _sections({"Reading both sides": result.masked, "Reading the left only": result.causal})


def masked_text(result: results.MaskedText) -> None:
    columns = zip(result.tokens, result.inputs, result.labels, result.outcomes, strict=True)
    print_table(
        ["original", "input", "label", "outcome"],
        [
            (visible(token), visible(shown), label, "not predicted" if label == IGNORED_LABEL else outcome)
            for token, shown, label, outcome in columns
        ],
    )
    print(
        f"Selected {result.selected_rate:.1%}, corruption rate {result.corruption_rate:.1%}, "
        f"prediction rate {result.prediction_rate:.1%}."
    )
    if not result.selected_rate:
        print("Each token is drawn on its own, so a short text sometimes has no target. Try another --seed.")
    _notes(result.notes)


def endings(result: results.Endings) -> None:
    for pair in result.masked, result.causal:
        _origin(pair.first)
        print_table(
            ["token", "first", "second"], [(visible(r.token), f"{r.first:.4f}", f"{r.second:.4f}") for r in pair.rows]
        )
        _notes(dict.fromkeys(pair.first.notes + pair.second.notes))
    if not result.same_start:
        _notes(["The sentences also differ before the blank, so this is not a controlled test."])


def reveal(result: results.Reveal) -> None:
    _origin(result)
    rows = [
        (
            step.word or "(none)",
            f"{step.probability:.4f}",
            visible(step.best.token),
            "mattered most" * (i == result.key_step),
        )
        for i, step in enumerate(result.steps)
    ]
    print_table(["word given back", f"P({visible(result.tracked)})", "best token", ""], rows)
    _notes(result.notes)


def influence(result: results.Influence) -> None:
    _origin(result)
    print(f"With nothing hidden, {visible(result.tracked)} has probability {result.probability:.4f}.")
    rows = [(word.word, f"{word.probability:.4f}", f"{word.change:+.4f}") for word in result.words]
    print_table(["word hidden", "probability", "change"], rows)
    _notes(result.notes)


def attention(result: results.Attention) -> None:
    for each in result.masked, result.causal:
        _origin(each)
        row = each.position
        print(
            f"Layer {each.layer}, head {result.head}, looking from {visible(each.tokens[row])} (--json has every row)"
        )
        columns = zip(each.tokens, each.scores[row], each.allowed[row], each.weights[row], strict=True)
        print_table(
            ["token", "score", "mask", "weight"],
            [
                (visible(t), f"{score:.2f}", 0 if seen else "-inf", f"{weight:.4f}")
                for t, score, seen, weight in columns
            ],
        )
        _notes(each.notes)
    for title, candidates in (
        ("Answer", result.candidates),
        ("Under the causal mask", result.candidates_under_causal_mask),
    ):
        if candidates:
            print(f"{title}:", ", ".join(f"{visible(c.token)} {c.probability:.4f}" for c in candidates))


def draw_loss(result: results.DrawLoss) -> None:
    _origin(result)
    print_table(
        ["outcome", "input", "label", "guess", "loss"],
        [(t.outcome, *map(visible, (t.input, t.token, t.guess.token)), f"{t.loss:.3f}") for t in result.targets],
    )
    for outcome, loss in result.mean_loss.items():
        print(f"Mean loss, {outcome}:", "no such token in this draw" if loss is None else f"{loss:.3f}")
    _notes(result.notes)


def writing(result: results.Writing) -> None:
    for title, each in (
        ("One mask at a time", result.appended),
        ("A row of masks", result.row),
        ("Left to right", result.causal),
    ):
        print(f"== {title}: {each.masked_shares[0]:.0%} of the first input was masked ==")
        _origin(each)
        print(result.text + each.continuation)
        _notes(each.notes)
        print()


def next_sentence(result: results.NextSentence) -> None:
    _origin(result)
    for segment, name in enumerate("AB"):
        print(
            f"Segment {name}:", _tokens(t for t, s in zip(result.tokens, result.segments, strict=True) if s == segment)
        )
    print(f"Probability that B follows A: {result.is_next_probability:.6f} (logit margin {result.logit_margin:+.2f})")
    _notes(result.notes)


def score(result: results.Score) -> None:
    _origin(result)
    print_table(["token", "log-probability"], [(visible(t.token), f"{t.log_probability:.4f}") for t in result.tokens])
    print(f"Total ({result.method}): {result.log_probability:.4f}")
    _notes(result.notes)


def sentiment(result: results.Sentiment) -> None:
    _origin(result)
    print_table(["label", "probability"], [(label, f"{share:.4f}") for label, share in result.probabilities.items()])
    _parameters(result)


def answer(result: results.Answer) -> None:
    _origin(result)
    print_table(["answer", "probability"], [(span.text, f"{span.probability:.4f}") for span in result.spans])
    _parameters(result)


def training(result: results.Training) -> None:
    print(f"{result.parameters:,} parameters; {result.training_tokens:,} tokens of {result.corpus}; on {result.device}")
    rows = [
        (
            check.step,
            "-" if check.training_loss is None else f"{check.training_loss:.3f}",
            f"{check.held_out_loss:.3f}",
            ", ".join(guess.token for guess in check.guesses),
        )
        for check in result.checkpoints
    ]
    print_table(["step", "training loss", "held-out loss", "guesses"], rows)
    print("The guesses are for:", " / ".join(result.probes))
    if result.peeking_perplexity:
        print(f"Perplexity while it can see the next token: {result.peeking_perplexity:,.2f}. With the future hidden:")
    print(
        f"Held-out perplexity {result.perplexity:,.1f}, against {result.unigram_perplexity:,.1f} by word frequency "
        f"alone ({result.test_tokens:,} tokens, {result.seconds:.0f} s)."
    )


def _parameters(result: results.FineTuned) -> None:
    print(f"Parameters: {result.body_parameters:,} in the body, {result.head_parameters:,} in the head.")
    _notes(result.notes)


def _sections(predictions: dict[str, results.Prediction]) -> None:
    for title, each in predictions.items():
        print(f"== {title} ==")
        prediction(each)
        print()


def _origin(result: results.ModelResult) -> None:
    revision = f" at {result.revision[:7]}" if result.revision else ""
    print(f"Model: {result.model}{revision}, on {result.device}")


def _tokens(tokens: Iterable[str]) -> str:
    return " ".join(map(visible, tokens))


def _notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("Note:", note)
