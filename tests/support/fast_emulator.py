"""Compiles rp2040py's core for this Python. `make toolchain` runs it.

Its wheel suits every version of Python, at half the speed, and carries its C sources.
Python prefers a module that was built for its own version.
"""

import os
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rp2040py

_NATIVE = Path(rp2040py.__file__).with_name("native")
_BUSIEST = ("_cortex_m0_core", "_rp2040", "_bit", "_simulator", "_simulation_clock")


def _compile(name):
    module = _NATIVE / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}"
    if not module.exists():
        flags = ["-O2", "-shared", "-fPIC", "-DNDEBUG", f"-I{sysconfig.get_path('include')}"]
        subprocess.run(["cc", *flags, _NATIVE / f"{name}.c", "-o", module], check=True)


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(_compile, _BUSIEST))
