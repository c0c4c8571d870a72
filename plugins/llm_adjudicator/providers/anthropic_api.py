"""Anthropic's Messages API."""

from typing import Any

from .exchange import cut_off, declined, exchange, key_for, route, sdk
from .interface import Request

_KEY, _ADDRESS = "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"


def complete(request: Request) -> str:
    anthropic, key = sdk("anthropic"), key_for(request, _KEY, _ADDRESS)
    options = {"base_url": request.base_url or None, "timeout": request.timeout_s}

    def connect() -> Any:
        way = route(anthropic, request, _ADDRESS)
        return anthropic.Anthropic(api_key=key, max_retries=0, **options, **way)

    def send(client: Any) -> Any:
        # The API rejects ranges and lengths, so this moves them into descriptions.
        schema = anthropic.transform_schema(request.schema)
        return client.messages.create(
            model=request.model or "default",
            system=request.system,
            messages=request.messages,
            max_tokens=request.max_tokens,
            output_config={"format": {"type": "json_schema", "schema": schema}},
        )

    def read(reply: Any) -> str:
        if reply.stop_reason == "refusal":
            raise declined()
        if reply.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            raise cut_off(request)
        return "".join(block.text for block in reply.content if block.type == "text")

    return exchange(anthropic, request, _KEY, connect, send, read)
