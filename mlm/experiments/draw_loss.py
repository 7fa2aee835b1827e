"""What does the model learn from this draw? Its guess and its loss at each target."""

from statistics import fmean

from mlm import masking
from mlm.experiments.mask import tokenize
from mlm.experiments.predicting import candidate
from mlm.inference.passes import Pass, Read
from mlm.inference.table import DEFAULT_MASKED
from mlm.masking import Recipe
from mlm.results import DrawLoss, Target


def draw_loss(text: str, recipe: Recipe | str = "bert", seed: int = 0, model: str = DEFAULT_MASKED) -> DrawLoss:
    """A masked model's loss on one draw of a recipe, for masked, random and kept tokens."""
    checked = masking.as_recipe(recipe)
    row = tokenize(text, model)
    draw, tokenizer = row.draw(checked, seed), row.model.tokenizer
    positions = [position for position, label in enumerate(draw.labels) if label != masking.IGNORED_LABEL]
    reads = tuple(Read(position, 1, draw.labels[position]) for position in positions)
    [output] = row.model.run([Pass(tuple(draw.inputs), reads)])
    tokens, inputs = tokenizer.tokens(row.ids), row.spell(draw)
    targets = [
        Target(
            position,
            draw.outcomes[position],
            tokens[position],
            inputs[position],
            candidate(tokenizer, reading.top[0]),
            max(0.0, -reading.target.log_probability),
        )
        for position, reading in zip(positions, output.readings, strict=True)
    ]
    losses = {kind: [t.loss for t in targets if t.outcome == kind] for kind in ("masked", "random", "kept")}
    means = {kind: fmean(values) if values else None for kind, values in losses.items()}
    return DrawLoss(**row.model.origin(output), notes=row.notes, targets=targets, mean_loss=means)
