"""The usual demo: a fill-mask pipeline behind Gradio's default queue."""

import gradio as gr
from transformers import pipeline

from mlm.inference.table import DEFAULT_MASKED, MODELS

spec = MODELS[DEFAULT_MASKED]
unmasker = pipeline("fill-mask", model=spec.repo, revision=spec.revision, device="cpu")


def fill_mask(text: str) -> dict[str, float]:
    return {candidate["token_str"]: candidate["score"] for candidate in unmasker(text)}


if __name__ == "__main__":
    gr.Interface(fill_mask, "text", "label", api_name="fill_mask", flagging_mode="never").launch()
