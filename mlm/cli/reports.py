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
