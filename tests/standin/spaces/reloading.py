"""On a Space, Gradio starts the package's hot-reload server. The lab makes no use of it."""


def start_reload_server(prerun, postrun, stop_event):
    stop_event.wait()
