"""The least that a Gradio page with tabs can load: some HTML in each, and no font from another host."""

import gradio as gr

if __name__ == "__main__":
    with gr.Blocks() as demo:
        for number in range(6):
            with gr.Tab(f"Tab {number}"):
                gr.HTML('<p class="bars">paris</p>')
    demo.launch(theme=gr.themes.Base(font=["sans-serif"], font_mono=["monospace"]), ssr_mode=False)
