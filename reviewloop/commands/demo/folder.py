"""Keeps the demo apart from real data. It runs before Django reads its settings."""

import os

from reviewloop.paths import DATABASE_FILE, EXAMPLES, data_dir

_MARK = "this-is-a-demo"


def use_demo_folder() -> None:
    folder = data_dir()
    has_real_data = (folder / DATABASE_FILE).exists() and not (folder / _MARK).exists()
    if has_real_data or not os.environ.get("REVIEWLOOP_DATA_DIR"):
        folder /= "demo"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / _MARK).touch()
    os.environ["REVIEWLOOP_DATA_DIR"] = str(folder)
    os.environ.setdefault("REVIEWLOOP_CONFIG", str(EXAMPLES / "reviewloop.toml"))
    for outside in ("DATABASE_URL", "CELERY_BROKER_URL", "EMAIL_URL", "REVIEWLOOP_NOTIFY_URLS"):
        os.environ.pop(outside, None)
