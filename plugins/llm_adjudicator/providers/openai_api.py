"""OpenAI's chat completions, which Ollama, llama-server and LM Studio serve too."""

from .failures import cut_off, declined, explained, key_for, sdk
from .interface import Request

_KEY = "OPENAI_API_KEY"


def complete(request: Request) -> str:
    openai, key = sdk("openai"), key_for(request, _KEY, "OPENAI_BASE_URL")
    options = {"base_url": request.base_url} if request.base_url else {}
    with (
        explained(openai, request, _KEY),
        openai.OpenAI(api_key=key, timeout=request.timeout_s, max_retries=0, **options) as client,
    ):
        choice = client.chat.completions.create(
            model=request.model or "default",
            messages=[{"role": "system", "content": request.system}, *request.messages],
            max_completion_tokens=request.max_tokens,
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "ruling", "strict": True, "schema": request.schema},
            },
        ).choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise declined(choice.message.refusal)
        if choice.finish_reason == "length":
            raise cut_off(request)
        return str(choice.message.content or "")
