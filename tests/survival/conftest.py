import os

import pytest

from support.unix_port import MicroPet


@pytest.fixture
def scaled():
    """`scaled(quick, full)` is the second count under `make soak`, and otherwise the first."""
    return lambda quick, full: full if os.environ.get("DESKPET_SOAK") else quick


@pytest.fixture
def micro_pet(tmp_path, duck):
    pet = MicroPet(tmp_path, duck)
    yield pet
    pet.close()


@pytest.fixture(params=["pet", pytest.param("micro_pet", marks=pytest.mark.slow)])
def any_pet(request):
    """CPython checks the indexes that viper does not; MicroPython has the small heap."""
    return request.getfixturevalue(request.param)
