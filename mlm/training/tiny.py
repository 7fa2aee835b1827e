"""The tiny model and its optimiser. Importing this module loads torch, transformers and accelerate."""

from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import Accelerator

from mlm.inference.devices import CORES, preferred_device
from mlm.masking import IGNORED_LABEL
from mlm.results import Candidate
from mlm.training import vocabulary
from mlm.training.data import Batch

LAYERS = 2
WIDTH = 128
HEADS = 4
LEARNING_RATE = 2e-3
_WARM_UP_SHARE = 0.05
_MAX_POSITIONS = 512


class TinyBert:
    """Rotary positions matter: with BERT's learned ones, a model this small learns nothing in two minutes."""

    def __init__(self, entries: dict[str, int], steps: int, seed: int, device: str, is_causal: bool = False) -> None:
        CORES.claim()
        self._is_causal = is_causal
        self.device, self._tokenizer = device, vocabulary.build_tokenizer(entries)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            model: Any = transformers.ModernBertForMaskedLM(transformers.ModernBertConfig(**_settings(len(entries))))
        self.parameters: int = model.num_parameters()
        # accelerate settles on one device for the whole process, and a fallback has to be free to differ.
        self._accelerator = Accelerator(cpu=preferred_device() == "cpu", device_placement=False, mixed_precision="no")
        optimizer = torch.optim.AdamW(model.to(device).parameters(), lr=LEARNING_RATE, betas=(0.9, 0.98), fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimizer, int(steps * _WARM_UP_SHARE), steps)
        self._model, self._optimizer, self._schedule = self._accelerator.prepare(model, optimizer, schedule)

    @torch.enable_grad()  # the lab's own snippets switch gradients off, and a notebook may have run one
    def learn(self, batch: Batch) -> float | None:
        """One step. Returns the mean loss, or None for a batch that has no target."""
        total, count = self._loss(batch, hide_future=self._is_causal)
        if not count:
            return None
        self._accelerator.backward(total / count)
        self._accelerator.clip_grad_norm_(self._model.parameters(), 1.0)
        self._optimizer.step()
        self._schedule.step()
        self._optimizer.zero_grad()
        return total.item() / count

    @torch.no_grad()
    def summed_loss(self, batch: Batch, hide_future: bool) -> float:
        return self._loss(batch, hide_future)[0].item()

    @torch.no_grad()
    def guess(self, text: str, from_the_left: bool) -> Candidate:
        """The likeliest word for the [MASK] in `text`."""
        ids = self._tokenizer.encode(text).ids
        blank = ids.index(vocabulary.MASK)
        hidden = self._hidden([ids[:blank]], True)[0, -1] if from_the_left else self._hidden([ids], False)[0, blank]
        logits = self._model.decoder(self._model.head(hidden))
        best = int(logits.argmax())
        return Candidate(str(self._tokenizer.id_to_token(best)), logits.softmax(-1)[best].item(), logits[best].item())

    def save(self, folder: Path) -> None:
        transformers.logging.disable_progress_bar()
        names = ("pad_token", "unk_token", "cls_token", "sep_token", "mask_token")
        special = dict(zip(names, vocabulary.SPECIAL_TOKENS, strict=True))
        model, tokenizer = self._model, self._tokenizer
        if self._is_causal:
            model, tokenizer = _as_decoder(model), vocabulary.build_tokenizer(tokenizer.get_vocab(), is_causal=True)
            special = {
                "pad_token": special["pad_token"],
                "unk_token": special["unk_token"],
                "bos_token": special["cls_token"],
            }
        model.save_pretrained(folder)
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer,
            model_max_length=_MAX_POSITIONS,
            model_input_names=["input_ids", "attention_mask"],
            **special,
        ).save_pretrained(folder)

    def _loss(self, batch: Batch, hide_future: bool) -> tuple[torch.Tensor, int]:
        labels = torch.tensor(batch.labels, device=self.device)
        targets = labels != IGNORED_LABEL
        # The output head is the widest layer, so it gets the targets alone.
        logits = self._model.decoder(self._model.head(self._hidden(batch.inputs, hide_future)[targets]))
        return torch.nn.functional.cross_entropy(logits, labels[targets], reduction="sum"), len(logits)

    def _hidden(self, rows: list[list[int]], hide_future: bool) -> Any:
        ids, size = torch.tensor(rows, device=self.device), len(rows[0])
        # Added to the attention scores. A 0/1 mask of this shape would silently hide nothing.
        mask = torch.full((1, 1, size, size), -torch.inf, device=self.device).triu(1) if hide_future else None
        return self._model.model(ids, attention_mask={"full_attention": mask}).last_hidden_state  # (rows, size, width)


def _as_decoder(model: Any) -> Any:
    """The same weights in the architecture that always has the causal mask, so that nothing can load them without."""
    weights: dict[str, torch.Tensor] = {}
    for name, tensor in model.state_dict().items():
        if "Wqkv" in name:
            weights |= {
                name.replace("Wqkv", f"{part}_proj"): each for part, each in zip("qkv", tensor.chunk(3), strict=True)
            }
        else:
            weights[f"lm_{name}" if name.startswith("head.") else name] = tensor
    with torch.random.fork_rng(devices=[]):
        config = transformers.ModernBertDecoderConfig(**_settings(model.config.vocab_size))
        decoder = transformers.ModernBertDecoderForCausalLM(config)
    decoder.load_state_dict(weights)
    return decoder


def _settings(words: int) -> dict[str, Any]:
    return dict(  # noqa: C408 - these are a configuration's arguments
        vocab_size=words,
        hidden_size=WIDTH,
        intermediate_size=2 * WIDTH,
        num_hidden_layers=LAYERS,
        num_attention_heads=HEADS,
        layer_types=["full_attention"] * LAYERS,
        rope_parameters={"full_attention": {"rope_type": "default", "rope_theta": 100.0}},  # suits short rows
        max_position_embeddings=_MAX_POSITIONS,
        pad_token_id=vocabulary.PAD,
        cls_token_id=vocabulary.START,
        bos_token_id=vocabulary.START,
        sep_token_id=vocabulary.END,
        eos_token_id=vocabulary.END,
    )
