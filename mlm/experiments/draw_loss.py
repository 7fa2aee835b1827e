"""What does the model learn from this draw? Its guess and its loss at each target."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from mlm.experiments import experiment
from mlm.experiments.mask import OUTCOMES, MaskedText, mask
from mlm.experiments.shared.predicting import candidate
from mlm.inference.passes import Pass, Read
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.masking import IGNORED_LABEL, Recipe
from mlm.results import Candidate, Finding, ModelResult, Stress, Table
from mlm.wording import signed, visible

_SMALL_LOSS = 1.0  # a probability of 37%


@dataclass(frozen=True)
class Target:
    position: int
    outcome: str
    token: str
    input: str
    guess: Candidate
    loss: float


@dataclass(frozen=True)
class DrawLoss(ModelResult):
    targets: list[Target]
    mean_loss: dict[str, float | None]  # by outcome; None where the draw has no such token
    draw: MaskedText

    def findings(self) -> Iterator[Finding]:
        masked, kept = self.mean_loss["masked"], self.mean_loss["kept"]
        if not self.targets:
            yield from self.draw.findings()
        elif masked is None or kept is None:
            missing = " or ".join(name for name in ("masked", "kept") if self.mean_loss[name] is None)
            yield Finding("incomparable", f"With no {missing} token, this draw cannot compare the two. {self._cure()}")
        else:
            yield Finding(
                "losses",
                *("Masked tokens have a mean loss of ", Stress(signed(masked), "outcome-masked")),
                *(", and kept ones ", Stress(signed(kept), "outcome-kept"), "."),
            )
            if kept < min(masked / 2, _SMALL_LOSS):
                yield Finding("kept-easier", "A kept token shows its own answer, so there is little to learn from it.")
            elif kept < masked - _SMALL_LOSS:
                helped = "A kept token shows its own answer. That helped here, but the model was still unsure."
                yield Finding("kept-helped", helped)
            else:
                yield Finding("kept-no-easier", "A kept token shows its own answer, but here that was no great help.")

    def _cure(self) -> str:
        recipe = self.draw.recipe
        if not (recipe.mask and recipe.keep):
            return "No draw of this recipe can."
        if sum(word is not None for word in self.draw.words) < 2:
            return "No draw of so short a text can."
        return "Another draw may have what is missing."

    def tables(self) -> Iterator[Table]:
        rows = [(t.outcome, visible(t.input), visible(t.token), visible(t.guess.token), t.loss) for t in self.targets]
        yield Table("Each target", ["outcome", "input", "label", "guess", "loss"], rows)
        yield Table("Mean loss", list(self.mean_loss), [list(self.mean_loss.values())])


@experiment("draw-loss")
def draw_loss(text: str, recipe: Recipe | str = "bert", seed: int = 0, model: str = DEFAULT_MASKED) -> DrawLoss:
    """A masked model's loss on one draw of a recipe, for masked, random and kept tokens."""
    draw, masked = mask(text, recipe, seed, model), get_model(model, "masked")
    reads = tuple(Read(position, 1, label) for position, label in enumerate(draw.labels) if label != IGNORED_LABEL)
    [output] = masked.run([Pass(tuple(draw.input_ids), reads)])
    targets = [
        Target(
            read.position,
            draw.outcomes[read.position],
            draw.tokens[read.position],
            draw.inputs[read.position],
            candidate(masked.tokenizer, reading.top[0]),
            max(0.0, -reading.target.log_probability),
        )
        for read, reading in zip(reads, output.readings, strict=True)
    ]
    losses = {kind: [t.loss for t in targets if t.outcome == kind] for kind in OUTCOMES}
    means = {kind: fmean(values) if values else None for kind, values in losses.items()}
    return DrawLoss(**masked.origin(output), notes=draw.notes, targets=targets, mean_loss=means, draw=draw)
