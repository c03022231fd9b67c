"""Models save memory through pydantic's internals, which an upgrade could change."""

from admission.api.base import Metadata
from admission.api.claim import ClaimStatus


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


def test_a_deep_copy_is_equal_and_shares_nothing_that_can_be_edited():
    need = {"podSets": ["main"], "count": 1, "accelerator": "cpu", "slots": 1, "podRequests": {"cpu": "1"}}
    capacity = {"generation": 1, "terms": {"source": "Queued"}, "requests": [need]}
    status = ClaimStatus.read({"capacity": capacity, "waitingSince": "2030-01-01T00:00:00Z"})
    before, copy = status.to_json(), status.deep_copy()
    assert (copy, copy.to_json(), copy.model_copy(deep=True)) == (status, before, status)

    copy.warnings.append("edited")
    copy.capacity.terms.parameters["edited"] = "yes"
    copy.capacity.requests[0].pod_requests.clear()
    copy.capacity.requests[0].name = "granted"
    assert status.to_json() == before
