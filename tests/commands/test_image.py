import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_image_gets_what_the_package_is_built_from_and_nothing_else():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    rules = [line for line in lines if not line.startswith("#")]
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    packaged = build["targets"]["wheel"]["only-include"]
    needed = {*packaged, "LICENSE", "README.md", "constraints.txt", "pyproject.toml"}
    assert (rules[0], {rule[1:] for rule in rules if rule.startswith("!")}) == ("*", needed)
