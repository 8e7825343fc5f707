"""Debian's Chromium and Firefox, headless. Neither can look up a name, so both stay on loopback."""

import os
import shutil

import pytest

_PROGRAMS = {"chromium": "chromium", "firefox": "firefox-esr"}
_OPTIONS = {
    "chromium": {
        "args": ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    },
    "firefox": {
        "channel": "moz-firefox",  # a stock Firefox, driven over WebDriver BiDi
        "firefox_user_prefs": {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "dom.push.connection.enabled": False,
            "dom.ipc.processPrelaunch.enabled": False,
        },
    },
}
BROWSERS = tuple(_PROGRAMS)


def launch(playwright, name):
    """Skips the test without that browser, except in CI, which must run everything."""
    program = shutil.which(_PROGRAMS[name])
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs `{_PROGRAMS[name]}`")
    return getattr(playwright, name).launch(executable_path=program, **_OPTIONS[name])
