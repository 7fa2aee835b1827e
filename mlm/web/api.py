"""The HTTP endpoints: each public function, returning its result as JSON."""

import functools
import inspect
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from typing import Any

import gradio as gr
from starlette import requests, responses

import mlm
from mlm.errors import LabError
from mlm.web.boundary import Request

EXPERIMENTS: list[Callable[..., Any]] = [mlm.fill_mask, mlm.left_only, mlm.compare]


def add_endpoints() -> None:
    for experiment in EXPERIMENTS:
        gr.api(_endpoint(experiment), api_name=experiment.__name__)


def bad_arguments(request: requests.Request, error: Exception) -> responses.Response:
    """Gradio raises `TypeError` for a missing or unknown argument name, which would be a bare 500."""
    if "/call/v2/" not in request.url.path:
        raise error
    return responses.JSONResponse({"error": str(error)}, status_code=422)


def _endpoint(experiment: Callable[..., Any]) -> Callable[..., Any]:
    async def endpoint(*arguments: object) -> dict[str, Any]:
        try:
            with closing(Request(lambda: asdict(experiment(*arguments)))) as request:
                return await request.answer
        except LabError as error:
            raise gr.Error(str(error), print_exception=False) from None

    parameters = [
        parameter.replace(annotation=list[str], default=[]) if parameter.default == () else parameter
        for parameter in inspect.signature(experiment).parameters.values()
    ]
    functools.update_wrapper(endpoint, experiment, assigned=("__name__", "__doc__"))
    # Gradio reads the signature for names and defaults, and the annotations for types.
    endpoint.__dict__ = {"__signature__": inspect.Signature(parameters, return_annotation=dict)}
    endpoint.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters} | {"return": dict}
    return endpoint
