"""OpenAI's chat completions, which Ollama, llama-server and LM Studio serve too."""

from typing import Any

from .exchange import cut_off, declined, exchange, key_for, route, sdk
from .interface import Request

_KEY, _ADDRESS = "OPENAI_API_KEY", "OPENAI_BASE_URL"


def complete(request: Request) -> str:
    openai, key = sdk("openai"), key_for(request, _KEY, _ADDRESS)
    address = {"base_url": request.base_url} if request.base_url else {}

    def connect() -> Any:
        options = address | route(openai, request, _ADDRESS)
        return openai.OpenAI(api_key=key, timeout=request.timeout_s, max_retries=0, **options)

    def send(client: Any) -> Any:
        return client.chat.completions.create(
            model=request.model or "default",
            messages=[{"role": "system", "content": request.system}, *request.messages],
            max_completion_tokens=request.max_tokens,
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "ruling", "strict": True, "schema": request.schema},
            },
        )

    def read(reply: Any) -> str:
        choice = reply.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise declined(choice.message.refusal)
        if choice.finish_reason == "length":
            raise cut_off(request)
        return str(choice.message.content or "")

    return exchange(openai, request, _KEY, connect, send, read)
