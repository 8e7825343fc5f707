"""Why there is no live line. Only these words reach traces and files, never a server's own."""

_EXPLANATIONS = {
    "unreachable": "nothing answered at the URL. Start the server, or correct the URL",
    "timeout": "the model was too slow, or still loading. If it happens again, try a smaller one",
    "malformed": "the reply was not a chat completion. The URL usually ends in /v1",
    "empty": "the model said nothing. If it reasons first, set `reasoning_effort` to none",
    "echoed_key": "the reply held the key, so it was dropped",
    "http_400": "the server refused the request. Check the model and `reasoning_effort`",
    "http_401": "the server did not accept the key. Check it",
    "http_404": "the server has no such model or path. Check the model and the URL",
    "http_429": "the server's rate limit or quota is used up",
    "http_503": "the server is busy, or still loading the model",
    "assistant_phrase": "the line sounded like an assistant",
    "advice": "the line gave advice",
    "reflective_listening": "the line told you how you feel",
    "off_scene": "the line strayed from the desk",
    "questions": "the line asked more than one question",
    "undrawable": "the line had a character that the pack cannot draw",
    "interrupted": "a touch or another event came before the line",
}


class NoLine(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def explain(reason: str) -> str:
    """The reason, with its cause and cure where there is more to say."""
    return f"{reason}: {_EXPLANATIONS[reason]}." if reason in _EXPLANATIONS else f"{reason}."
