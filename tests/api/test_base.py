"""Models save memory through pydantic's internals, which an upgrade could change."""

from admission.api.base import Metadata


def test_models_share_their_set_of_fields_and_their_strings():
    first, second = (Metadata.read({"name": name, "namespace": "".join(["te", "am"])}) for name in "ab")

    assert first.model_fields_set is second.model_fields_set
    assert first.namespace is second.namespace


def test_editing_one_model_changes_no_other():
    first = Metadata(name="a")
    copy = first.model_copy(update={"uid": "1"})
    copy.name = "b"

    assert (first.name, first.uid, copy.name, copy.uid) == ("a", "", "b", "1")
    assert first.model_fields_set == set(Metadata.model_fields)
