import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.merging import ABSENT, Clash, Merge
from reviewloop.engine.yaml_files.merging_yaml import merged_yaml


def ids(*names):
    return [{"id": name} for name in names]


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        (["a"], ["a", "mine"], ["a", "theirs"], ["a", "theirs", "mine"]),
        (["a", "b"], ["b", "x"], ["a"], ["x"]),
        (["a", "b"], ["x", "b"], ["x", "b", "y"], ["x", "b", "y"]),
        ({}, {"p": ["m"]}, {"p": ["t"]}, {"p": ["t", "m"]}),
        (ids(*"abc"), ids(*"cab"), ids(*"abcd"), ids(*"cabd")),
        (ids(*"abc"), ids(*"axbc"), ids(*"cba"), ids(*"cxba")),
        ([{"id": "a"}], [{"id": "a", "x": 1}], [{"id": "a", "y": 2}], [{"id": "a", "y": 2, "x": 1}]),
    ],
)
def test_both_changes_are_kept(base, mine, theirs, merged):
    merge = Merge()
    assert (merge.of(base, mine, theirs), merge.clashes) == (merged, [])


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "name"),
    [
        ({"a": 1}, {"a": 2}, {"a": 3}, "a"),
        ({"a": 0}, {"a": 1}, {"a": True}, "a"),
        ({"a": ["run", "old"]}, {"a": ["run", "mine"]}, {"a": ["run", "theirs"]}, "a"),
        ({"a": ["-v"]}, {"a": ["-v", "-v"]}, {"a": ["-v", "x"]}, "a"),
        (ids("a"), [], [{"id": "a", "x": 1}], "a"),
        (ids(*"abc"), ids(*"bac"), ids(*"acb"), "order"),
    ],
)
def test_at_a_true_clash_either_side_can_be_chosen(base, mine, theirs, name):
    merge = Merge()
    merge.of(base, mine, theirs)
    assert [clash.name for clash in merge.clashes] == [name]
    for side, wanted in (("mine", mine), ("theirs", theirs)):
        merge = Merge({name: side})
        assert (merge.of(base, mine, theirs), merge.clashes) == (wanted, [])


def test_a_removal_is_a_side_too():
    merge = Merge()
    merge.of({"a": 1}, {}, {"a": 2})
    assert merge.clashes == [Clash(("a",), ABSENT, 2)]


words = st.lists(st.sampled_from("abcdefg"), unique=True)


@given(words, words, words)
def test_no_addition_or_removal_is_lost_without_a_clash(base, mine, theirs):
    merge = Merge()
    merged = merge.of(base, mine, theirs)
    if not merge.clashes:
        kept = {*mine, *theirs} - {*base} | {*base} & {*mine} & {*theirs}
        assert sorted(merged) == sorted(kept)


BASE = """\
slug: x
context: |
  # not a comment
criteria:
  # the sum
  - id: total
    value: total
  - id: words
    phrases: ["#1"]
"""
HERS = """\
# Hers, at the top
slug: x
context: |
  # not a comment
criteria:
  # first, as it is cheap
  - id: words
    phrases: ["#1"]  # from legal
  # the sum
  - id: total
    value: total
"""
HIS = BASE.replace("value: total", "value: gross  # with tax") + "  # new\n  - id: tone\n    judge: Warm\n"


@pytest.mark.parametrize(("mine", "theirs"), [(HERS, HIS), (HIS, HERS)])
def test_order_and_comments_survive_whoever_merges(mine, theirs):
    merge = Merge()
    wanted = (
        HERS.replace("value: total", "value: gross  # with tax") + "  # new\n  - id: tone\n    judge: Warm\n"
    )
    assert (merged_yaml(BASE, mine, theirs, merge), merge.clashes) == (wanted, [])


def test_a_file_in_json_is_merged_too():
    merged = merged_yaml('{"a": 1, "b": 1}', '{"a": 2, "b": 1}', '{"a": 1, "b": "# 2"}', Merge())
    assert read_document(merged).data == {"a": 2, "b": "# 2"}
