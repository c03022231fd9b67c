"""A view of the pods that Kueue has started without our labels, as it does under its built-in check."""

from dataclasses import dataclass, fields

from admission.api import names
from admission.api.base import Json, shared
from admission.api.core import Pod

POD_SET_LABEL = f"{names.KUEUE_GROUP}/podset"
_WORKLOAD_ANNOTATION = f"{names.KUEUE_GROUP}/workload"
SELECTOR = f"{POD_SET_LABEL},!{names.WORKLOAD_UID_LABEL}"


@dataclass(frozen=True, slots=True)
class UnlabelledPod(Pod):
    workload_name: str = ""
    consumes: str = ""
    """The ProvisioningRequest to whose nodes it is bound."""

    @classmethod
    def read(cls, raw: Json) -> "UnlabelledPod":
        pod, metadata = Pod.read(raw), raw["metadata"]
        annotations = metadata.get("annotations", {})
        from_kueue = {
            "pod_set": metadata.get("labels", {}).get(POD_SET_LABEL, ""),
            "workload_name": annotations.get(_WORKLOAD_ANNOTATION, ""),
            "consumes": annotations.get(names.CONSUME_ANNOTATION, ""),
        }
        values = {each.name: getattr(pod, each.name) for each in fields(Pod)}
        values.update((name, shared(value)) for name, value in from_kueue.items())
        return cls(**values)
