"""The HTTP endpoints: each public function, returning its result as JSON."""

import functools
import inspect
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from typing import Any

import gradio as gr
from gradio.components.api_component import Api
from gradio.route_utils import FnIndexInferError
from gradio_client.utils import python_type_to_json_schema
from starlette import requests, responses

import mlm
from mlm.errors import LabError
from mlm.web.boundary import Request

EXPERIMENTS: list[Callable[..., Any]] = [
    value for name in mlm.__all__ if inspect.isfunction(value := getattr(mlm, name))
]
_SCHEMAS: dict[str, Any] = {
    "guesses": {"type": "array", "items": {"type": "string"}},
    "recipe": {"oneOf": [{"type": "string"}, {"type": "object"}]},
}


def add_endpoints() -> None:
    """Like `gr.api`, except that endpoints share the components that stand for their parameters."""
    shared: dict[str, Api] = {}

    def component(parameter: inspect.Parameter) -> Api:
        if str(parameter) not in shared:
            default = None if parameter.default is parameter.empty else parameter.default
            schema = _SCHEMAS.get(parameter.name) or python_type_to_json_schema(parameter.annotation)
            shared[str(parameter)] = Api(default, schema, parameter.name)
        return shared[str(parameter)]

    result = Api(None, {"type": "object"}, "result")
    for experiment in EXPERIMENTS:
        inputs = [component(parameter) for parameter in inspect.signature(experiment).parameters.values()]
        gr.on(
            [], _endpoint(experiment), inputs, result, api_name=experiment.__name__, preprocess=False, postprocess=False
        )


def _bad_call(request: requests.Request, error: Exception) -> responses.Response:
    """Gradio answers a wrong endpoint or argument name with a bare 500."""
    names = [experiment.__name__ for experiment in EXPERIMENTS]
    if request.path_params.get("api_name", "view") not in [*names, "view"]:
        return responses.JSONResponse({"error": f"The endpoints are {', '.join(names)}."}, status_code=404)
    if isinstance(error, TypeError) and "/call/v2/" in request.url.path:
        return responses.JSONResponse({"error": str(error)}, status_code=422)
    raise error


ERROR_HANDLERS = dict.fromkeys([TypeError, KeyError, FnIndexInferError], _bad_call)


def _endpoint(experiment: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(experiment)  # Gradio reads the names, defaults and description through this
    async def endpoint(*arguments: object) -> dict[str, Any]:
        try:
            with closing(Request(lambda: asdict(experiment(*arguments)))) as request:
                return await request.answer
        except LabError as error:
            raise gr.Error(str(error), print_exception=False) from None

    return endpoint
