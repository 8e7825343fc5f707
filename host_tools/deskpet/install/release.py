"""The official MicroPython release that a board gets where no image can be built."""

import os
from http.client import HTTPException
from urllib.request import urlopen

from deskpet import DeskpetError
from deskpet.image import toolchain
from deskpet.image.targets import Target
from deskpet.install import uf2

VERSION = (1, 25)
_STAMP = "20250415-v1.25.0"
_OFFICIAL_SITE = "https://micropython.org/resources/firmware"
_SILENCE_SECONDS = 30


def release_url(target: Target) -> str:
    site = os.environ.get("DESKPET_RELEASES", "").strip() or _OFFICIAL_SITE
    suffix = "uf2" if target.chip.uf2_family else "bin"
    return f"{site.rstrip('/')}/{target.micropython_board}-{_STAMP}.{suffix}"


def download_release(target: Target) -> uf2.Image:
    if not target.has_release:
        raise DeskpetError(
            f"MicroPython has no release for the {target.title}, so it needs a frozen image. "
            + toolchain.cure()
        )
    url = release_url(target)
    try:
        with urlopen(url, timeout=_SILENCE_SECONDS) as response:
            data = response.read(uf2.MAX_BYTES + 1)
    except (OSError, HTTPException, ValueError) as error:
        raise DeskpetError(
            f"Could not download {url} ({error}). Try again, or fetch it another way and give "
            "the file to --uf2."
        ) from error
    return uf2.parse_image(data, target.chip, url)
