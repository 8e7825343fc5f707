"""The words, gitmoji and file names that give away a commit's type."""

import re


def _by_clue(**clues: str) -> dict[str, str]:
    return {clue: kind for kind, listed in clues.items() for clue in listed.split()}


CONVENTIONAL = _by_clue(
    feat="feat feature",
    fix="fix bugfix hotfix bug security revert",
    refactor="refactor perf style cleanup",
    docs="docs doc documentation",
    test="test tests",
    chore="chore build ci deps release merge",
)

# Each without its variation selector. Those that say nothing of the type, such as 🚧, are left out.
GITMOJI = _by_clue(
    feat="""✨ :sparkles: 🎉 :tada: 💄 :lipstick: 💥 :boom: 🌐 :globe_with_meridians:
        ♿ :wheelchair: 🚸 :children_crossing: 📱 :iphone: 🥚 :egg: 💫 :dizzy: 👔 :necktie:
        🛂 :passport_control: 🚩 :triangular_flag_on_post: 📈 :chart_with_upwards_trend:
        🔍 :mag: 🦺 :safety_vest: 💬 :speech_balloon: 🩺 :stethoscope: ✈ :airplane:""",
    fix="""🐛 :bug: 🚑 :ambulance: 🩹 :adhesive_bandage: 🔒 :lock: ✏ :pencil2: 🥅 :goal_net:
        👽 :alien: ⏪ :rewind: 💚 :green_heart: 🚨 :rotating_light:""",
    refactor="""♻ :recycle: 🎨 :art: ⚡ :zap: 🔥 :fire: 🚚 :truck: ⚰ :coffin: 🗑 :wastebasket:
        🏗 :building_construction: 🏷 :label: 🧵 :thread:""",
    docs="""📝 :memo: :pencil: 📚 :books: 📖 :book: 💡 :bulb: 📄 :page_facing_up:
        👥 :busts_in_silhouette:""",
    test="✅ :white_check_mark: 🧪 :test_tube: 🤡 :clown_face: 📸 :camera_flash:",
    chore="""🔧 :wrench: 🔨 :hammer: ⬆ :arrow_up: ⬇ :arrow_down: 📌 :pushpin: 📦 :package:
        ➕ :heavy_plus_sign: ➖ :heavy_minus_sign: 👷 :construction_worker: 🔖 :bookmark:
        🚀 :rocket: 🙈 :see_no_evil: 🔀 :twisted_rightwards_arrows: 🍱 :bento: 🧱 :bricks:
        🌱 :seedling: 🔊 :loud_sound: 🔇 :mute: 🗃 :card_file_box: 🔐 :closed_lock_with_key:
        🧑\u200d💻 :technologist:""",
)

VERBS = _by_clue(
    feat="""add implement introduce create support allow enable expose provide offer new feature
        feat show display let teach accept integrate extend enhance initial init""",
    fix="""fix fixup bugfix hotfix repair resolve correct prevent avoid handle patch address stop
        guard restore ensure solve workaround unbreak revert undo don't dont never""",
    refactor="""refactor rename move extract simplify clean cleanup tidy reorganize reorganise
        restructure rework rewrite rewrote split separate inline encapsulate remove delete drop
        replace use switch optimize optimise speed deduplicate consolidate unify convert migrate
        reformat format""",
    docs="document doc docs describe explain clarify reword comment mention typo",
    test="test cover assert deflake",
    chore="bump upgrade downgrade release pin unpin merge configure publish deploy vendor sync",
)

# What follows "add" or "update" may say more than the verb does.
OBJECTS = _by_clue(
    docs="docs documentation docstring docstrings comment comments readme changelog",
    test="test tests coverage",
    chore="deps dependency dependencies lockfile submodule submodules version ci",
)

# The last word of a subject without a known verb: "Layout fixes".
LAST_WORDS = _by_clue(
    feat="feature features implementation implemented support added",
    fix="fix fixes fixed bug bugs bugfix bugfixes hotfix",
    refactor="refactor refactoring refactored cleanup cleanups removed",
    docs="doc docs documentation readme",
    test="test tests testing",
    chore="bump upgrade release dependencies",
)

# Searched in order, in a lower-case path with a leading slash.
PATHS = (
    ("test", r"/(([^/]*[._-])?tests?|__tests__|__snapshots__|testdata|e2e|spec)/"),
    ("test", r"/(test_[^/]*|conftest\.py|tests?\.\w+)$|[._-](tests?|spec)\.(?!md|rst|ya?ml)\w+$"),
    ("docs", r"/(docs?|documentation|man)/"),
    ("chore", r"/(requirements[^/]*|constraints|cmakelists)\.txt$"),
    ("docs", r"\.(md|mdx|markdown|rst|adoc)$"),
    ("docs", r"/(readme|changelog|changes|news|licen[cs]e|copying|authors|notes)(\.txt)?$"),
    ("chore", r"^/\.|/\.[^/]+$|\.lock$|-lock\.(json|yaml)$|\.gradle(\.kts)?$"),
    ("chore", r"/(makefile|dockerfile|justfile|jenkinsfile|gemfile|pipfile|go\.(mod|sum))$"),
    ("chore", r"/(package\.json|tsconfig\.json|pyproject\.toml|cargo\.toml|pom\.xml|tox\.ini)$"),
    ("chore", r"\.config\.[cm]?[jt]s$"),
    ("chore", r"/(setup\.(py|cfg)|(docker-)?compose\.ya?ml|renovate\.json)$"),
)


def path_type(path: str) -> str | None:
    path = "/" + path.lower()
    return next((kind for kind, pattern in PATHS if re.search(pattern, path)), None)
