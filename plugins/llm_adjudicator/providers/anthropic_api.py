"""Anthropic's Messages API."""

from .failures import cut_off, declined, explained, key_for, sdk
from .interface import Request

_KEY = "ANTHROPIC_API_KEY"


def complete(request: Request) -> str:
    anthropic, key = sdk("anthropic"), key_for(request, _KEY, "ANTHROPIC_BASE_URL")
    options = {"api_key": key, "base_url": request.base_url or None, "max_retries": 0}
    # The API rejects ranges and lengths, so this moves them into descriptions.
    schema = anthropic.transform_schema(request.schema)
    with (
        explained(anthropic, request, _KEY),
        anthropic.Anthropic(timeout=request.timeout_s, **options) as client,
    ):
        reply = client.messages.create(
            model=request.model or "default",
            system=request.system,
            messages=request.messages,
            max_tokens=request.max_tokens,
            output_config={"format": {"type": "json_schema", "schema": schema}},
        )
        if reply.stop_reason == "refusal":
            raise declined()
        if reply.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            raise cut_off(request)
        return "".join(block.text for block in reply.content if block.type == "text")
