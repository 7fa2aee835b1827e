"""Small random weights under the default models' names and with their real tokenizers.

They do for tests of transport, admission and odd input. `python -m tests.small_models FOLDER` serves the lab on them.
"""

import sys
from dataclasses import replace
from pathlib import Path

from mlm.inference import table

_BERT = {"num_hidden_layers": 2, "hidden_size": 24, "num_attention_heads": 12, "initializer_range": 0.2}
_ARCHITECTURES = {
    table.DEFAULT_MASKED: ("BertForPreTraining", {"intermediate_size": 24}),
    table.DEFAULT_CAUSAL: ("GPT2LMHeadModel", {}),
    table.DEFAULT_SENTIMENT: ("DistilBertForSequenceClassification", {"hidden_dim": 24}),
    table.DEFAULT_ANSWERING: ("DistilBertForQuestionAnswering", {"hidden_dim": 24}),
    table.DEFAULT_EMBEDDING: ("BertModel", {"intermediate_size": 24}),
}


def save(folder):
    import torch  # here, since ZeroGPU wants the lab to import it
    import transformers

    from tests import plain

    torch.manual_seed(0)
    for name, (class_name, sizes) in _ARCHITECTURES.items():
        architecture = getattr(transformers, class_name)
        architecture(architecture.config_class(**_BERT, **sizes)).save_pretrained(folder / name)
        plain.tokenizer(name).save_pretrained(folder / name)
    return folder


def specs(folder):
    return {name: replace(table.MODELS[name], repo=str(folder / name), revision=None) for name in _ARCHITECTURES}


def command(folder):
    return sys.executable, "-m", "tests.small_models", folder


if __name__ == "__main__":
    table.MODELS.update(specs(Path(sys.argv[1])))
    import app

    app.demo.launch()
