"""The least that Gradio can do: an endpoint that returns a constant."""

import gradio as gr


async def fill_mask(text: str) -> dict:
    return {"paris": 0.417}


if __name__ == "__main__":
    with gr.Blocks() as demo:
        gr.api(fill_mask, concurrency_limit=None)
    demo.launch(max_threads=400)
