"""Where each agent keeps its hooks, and what its events mean."""

import os
from pathlib import Path
from typing import NamedTuple


class Rule(NamedTuple):
    """An event means `state`. With a `field`, it does so only for these `values` of it."""

    event: str
    state: str
    field: str = ""
    values: tuple[object, ...] = ()


class Switch(NamedTuple):
    """A setting that turns all of an agent's hooks off when it has this value."""

    key: str  # dotted
    off: bool


class Agent(NamedTuple):
    title: str
    variable: str  # names a folder to use in place of `folder`
    folder: str
    file: str
    rules: tuple[Rule, ...]  # the first that fits decides
    next_step: str
    switch: Switch | None = None  # in the same file

    def settings_file(self) -> Path:
        return Path(os.environ.get(self.variable) or self.folder).expanduser() / self.file

    def matchers(self) -> dict[str, str]:
        """The events to hook. A matcher spares the agent a process for what no rule wants."""
        values: dict[str, list[object]] = {}
        for rule in self.rules:
            values.setdefault(rule.event, []).extend(rule.values)
        always = {rule.event for rule in self.rules if not rule.field}
        return {
            event: "" if event in always else "|".join(map(str, wanted))
            for event, wanted in values.items()
        }


_CLAUDE_ASKS = (
    "permission_prompt",
    "elicitation_dialog",
    "elicitation_url_dialog",
    "agent_needs_input",
)

# No agent reports that a question was answered, so the end of each tool call stands in for that.
AGENTS = {
    "claude": Agent(
        "Claude Code",
        "CLAUDE_CONFIG_DIR",
        "~/.claude",
        "settings.json",
        (
            Rule("UserPromptSubmit", "working"),
            Rule("PreToolUse", "waiting", "tool_name", ("AskUserQuestion", "ExitPlanMode")),
            Rule("PermissionRequest", "waiting"),
            Rule("Notification", "waiting", "notification_type", _CLAUDE_ASKS),
            Rule("PostToolUse", "working"),
            Rule("PostToolUseFailure", "clear", "is_interrupt", (True,)),
            Rule("PostToolUseFailure", "working"),
            Rule("Stop", "done"),
            Rule("StopFailure", "failed"),
            Rule("SessionEnd", "clear"),
        ),
        "Start it again if it is running.",
        Switch("disableAllHooks", off=True),
    ),
    "codex": Agent(
        "Codex CLI",
        "CODEX_HOME",
        "~/.codex",
        "hooks.json",
        (
            Rule("UserPromptSubmit", "working"),
            Rule("PermissionRequest", "waiting"),
            Rule("PostToolUse", "working"),
            Rule("Stop", "done"),
            Rule("Interrupt", "clear"),
            Rule("SessionEnd", "clear"),
        ),
        "It runs new hooks only once you trust them: start it, and type /hooks.",
    ),
    "gemini": Agent(
        "Gemini CLI",
        "GEMINI_CLI_HOME",
        "~",
        ".gemini/settings.json",
        (
            Rule("BeforeAgent", "working"),
            Rule("Notification", "waiting", "notification_type", ("ToolPermission",)),
            Rule("AfterTool", "working"),
            Rule("AfterAgent", "done"),
            Rule("SessionEnd", "clear"),
        ),
        "Start it again if it is running.",
        Switch("hooksConfig.enabled", off=False),
    ),
}
