"""Where files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel holds templates, static files and examples inside the package; a checkout holds them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
EXAMPLES = ASSETS / "examples"
DATABASE_FILE = "reviewloop.sqlite3"


def data_dir() -> Path:
    chosen = os.environ.get("REVIEWLOOP_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("reviewloop")
