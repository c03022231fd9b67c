"""The patch by which a claim is saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from admission.controller.actuator import merge_patch
from tests.support.memory_api import merged


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": {"b": 1}}, {"a": {"b": 1}}, {}),
        ({"a": 1, "b": 2}, {"b": 2}, {"a": None}),
        ({"a": {"b": 1, "c": 2}}, {"a": {"b": 1, "c": 3}}, {"a": {"c": 3}}),
        ({"a": {"b": 1}}, {"a": {}}, {"a": {"b": None}}),
        ({}, {"a": {}}, {"a": {}}),
        ({"a": [1, 2]}, {"a": [1]}, {"a": [1]}),
    ],
)
def test_only_what_changed_is_sent(old, new, patch):
    assert merge_patch(old, new) == patch


def objects(values):
    return st.dictionaries(st.sampled_from("abc"), values)


documents = objects(
    st.recursive(st.integers(0, 2) | st.lists(st.integers(0, 1), max_size=2), objects, max_leaves=4)
)


@given(documents, documents)
def test_applying_the_patch_gives_the_new_document(old, new):
    assert merged(old, merge_patch(old, new)) == new
