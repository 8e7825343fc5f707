"""Adds the blank images to the wheel when `make dist` builds it. They are never in the tree."""

import os
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddBlanks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if folder := os.environ.get("DESKPET_BLANKS"):
            build_data["force_include"][folder] = "deskpet/image/ready"
