"""What a training run returns, and what can be said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mlm.results import Candidate, Finding, Result, Stress, Table
from mlm.wording import device, grouped


@dataclass(frozen=True)
class Checkpoint:
    step: int
    training_loss: float | None  # the mean since the checkpoint before; None if there was no target
    held_out_loss: float
    guesses: list[Candidate]  # one for each of `Training.probes`


@dataclass(frozen=True)
class Hidden:
    rate: float  # the share of the test's words that were hidden
    perplexity: float


@dataclass(frozen=True)
class Training(Result):
    """A training run, up to its latest checkpoint."""

    perplexity: float
    unigram_perplexity: float
    peeking_perplexity: float | None  # for a model that cheated, once trained: its score with the answer in view
    seconds: float
    device: str
    corpus: str
    recipe: dict[str, float] | None  # None for a model that learns the next token
    steps: int
    seed: int
    parameters: int
    vocabulary_size: int
    training_tokens: int  # the size of the training text
    test_tokens: int
    probes: list[str]
    checkpoints: list[Checkpoint]
    tokens_read: int  # so far, counting a token each time that it comes round
    is_causal: bool = False  # it trained under a causal mask
    targets: int = 0  # how many of the tokens read it was graded on
    with_more_hidden: list[Hidden] = field(default_factory=list)

    def findings(self) -> Iterator[Finding]:
        honest, baseline = Stress(grouped(self.perplexity)), grouped(self.unigram_perplexity)
        if peeking := self.peeking_perplexity:
            yield Finding(
                "peeking",
                *("When it can see the next word, its perplexity is ", Stress(f"{peeking:,.1f}")),
                *(", where 1 is perfect. With that word hidden, it is ", honest),
                f". Guessing by how common each word is gives {baseline}.",
            )
            if self.perplexity > 2 * peeking:
                yield Finding("copied", "So it learned to copy the answer. That is why BERT needs blanks.")
        else:
            yield Finding(
                "perplexity",
                *("On text that it never saw, its perplexity is ", honest),
                f": like hesitating between that many words. Guessing by how common each word is gives {baseline}.",
            )
        yield self.particulars()

    def particulars(self) -> Finding:
        return Finding(
            "particulars",
            f"{self.parameters:,} parameters; {self.tokens_read:,} tokens read, from {self.training_tokens:,} of "
            f"{self.corpus}; seed {self.seed}; {self.seconds:,.0f} s on {device(self.device)}.",
            place="origin",
        )

    def tables(self, title: str = "Loss") -> Iterator[Table]:
        checks = self.checkpoints
        yield Table(
            title, ["step", "training", "held out"], [(c.step, c.training_loss, c.held_out_loss) for c in checks]
        )
        rows = [
            (text, best.token, best.probability) for text, best in zip(self.probes, checks[-1].guesses, strict=True)
        ]
        yield Table(f"Best guesses at step {checks[-1].step:,}", ["text", "token", "probability"], rows)
