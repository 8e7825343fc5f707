import shutil
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from serial.tools import list_ports

from deskpet.cli import main
from deskpet.link import keeping
from deskpet.packs.locate import pack_bytes
from deskpet.processes import background
from deskpet.sim.served import ServedPet
from deskpet.sim.simulator import simulate
from deskpet.sim.virtual import VirtualPet

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

SETTINGS = ("PORT", "TIMEOUT", "LLM_URL", "LLM_MODEL", "LLM_KEY", "SHELL")
SLOW_FIXTURES = {"micro_pet", "repo"}  # they run the unix port and git
SLOWEST_FIRST = (
    "tests/install/test_emulated.py",
    "tests/install/test_from_git.py",
    "tests/image/",
    "tests/hardware/test_images.py",
    "tests/survival/test_image.py",
    "tests/sim/test_installed.py",
)


def pytest_collection_modifyitems(items):
    """Started late, a slow file would keep one worker busy long after the other is done."""
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in SLOWEST_FIRST])
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the developer's own pet or settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DESKPET_HOME", str(folder))
    for name in SETTINGS:
        monkeypatch.delenv(f"DESKPET_{name}", raising=False)
    monkeypatch.setattr(background, "MOMENT_SECONDS", 60)  # a busy machine is no slow pet
    monkeypatch.setattr(keeping, "start", lambda port: None)  # a test tends signals itself
    yield folder
    for name in ("signals", "keepers"):  # which ends a keeper that another process has started
        shutil.rmtree(folder / name, ignore_errors=True)


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The ports that the system lists: never the developer's own."""
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    return ports


@pytest.fixture(scope="session")
def duck():
    return pack_bytes("duck")


@pytest.fixture(scope="session")
def colour_duck():
    return pack_bytes("duck", colour=True)


def _watched_pet(tmp_path_factory, pack):
    """The firmware on simulated parts. An exception that it swallowed fails the test."""
    pet = VirtualPet(tmp_path_factory.mktemp("flash"), pack, seed=1)
    yield pet
    pet.close()
    for error in pet.system.errors:
        raise error


@pytest.fixture
def pet(tmp_path_factory, duck):
    yield from _watched_pet(tmp_path_factory, duck)


@pytest.fixture
def colour_pet(tmp_path_factory, colour_duck):
    yield from _watched_pet(tmp_path_factory, colour_duck)


@pytest.fixture
def served_pet(pet, monkeypatch):
    with ServedPet(pet) as served:
        monkeypatch.setenv("DESKPET_PORT", served.url)
        yield served


@pytest.fixture
def colour():
    """A test that gives this as a parameter chooses the simulator's screen."""
    return True


@pytest.fixture
def simulator(tmp_path, colour):
    with simulate(tmp_path / "state", colour=colour) as simulator:
        yield simulator
    assert not simulator.pet.system.errors


@pytest.fixture
def deskpet():
    def run(*arguments, **options):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, catch_exceptions=False, **options)

    return run
