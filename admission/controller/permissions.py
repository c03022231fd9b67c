"""What the controller may do. The shipped RBAC is generated from this, and start-up checks it."""

from dataclasses import dataclass

from admission.controller.jobs import WATCHED
from admission.forecast.stored import CONFIG_MAP_NAME
from admission.kube import resources
from admission.kube.resources import Resource

LEASE_NAME = "flexkeeper"
TOKEN_REVIEWS = Resource("authentication.k8s.io/v1", "TokenReview", "tokenreviews", namespaced=False)
SUBJECT_REVIEWS = Resource(
    "authorization.k8s.io/v1", "SubjectAccessReview", "subjectaccessreviews", namespaced=False
)
_WATCH = ("list", "watch")


@dataclass(frozen=True)
class Permission:
    resource: Resource
    verbs: tuple[str, ...]
    subresource: str = ""
    name: str = ""

    @property
    def target(self) -> str:
        return "/".join(filter(None, [self.resource.plural, self.subresource]))


CLUSTER_WIDE = (
    Permission(resources.CAPACITY_CLAIMS, ("get", *_WATCH, "create", "patch", "delete")),
    Permission(resources.USAGE_RECORDS, ("get", "list", "create", "patch", "delete")),
    Permission(resources.CAPACITY_POLICIES, ("get", *_WATCH)),
    Permission(resources.CAPACITY_POLICIES, ("patch",), "status"),
    Permission(resources.RESIZE_REQUEST_QUOTAS, (*_WATCH, "create")),
    Permission(resources.RESIZE_REQUEST_QUOTAS, ("patch",), "status"),
    # A job moves to its fallback queue by a new label, and a new Workload.
    Permission(resources.WORKLOADS, ("get", *_WATCH, "delete")),
    Permission(resources.WORKLOADS, ("patch",), "status"),
    Permission(resources.ADMISSION_CHECKS, _WATCH),
    Permission(resources.ADMISSION_CHECKS, ("patch",), "status"),
    Permission(resources.PROVISIONING_REQUEST_CONFIGS, _WATCH),
    Permission(resources.RESOURCE_FLAVORS, _WATCH),
    Permission(resources.TOPOLOGIES, _WATCH),
    Permission(resources.CLUSTER_QUEUES, _WATCH),
    Permission(resources.LOCAL_QUEUES, _WATCH),
    Permission(resources.PROVISIONING_REQUESTS, ("get", *_WATCH, "create", "delete")),
    Permission(resources.POD_TEMPLATES, ("get", *_WATCH, "create", "delete")),
    *(Permission(resource, ("get", *_WATCH)) for resource in WATCHED.values()),
    # Writes to Jobs are for a JobSet's children, which keep selectors of capacity that is gone.
    Permission(resources.JOBS, ("patch", "delete")),
    Permission(resources.JOBS, ("patch",), "status"),
    Permission(resources.JOBSETS, ("patch",)),
    Permission(resources.SLICES, ("get", *_WATCH, "create", "delete")),
    Permission(resources.COMPUTE_CLASSES, _WATCH),
    Permission(resources.NODES, ("get", *_WATCH, "patch")),
    Permission(resources.PODS, ("patch",)),
    Permission(resources.EVENTS, ("create",)),
    # These store nothing. They tell who asks for /metrics, and whether they may.
    Permission(TOKEN_REVIEWS, ("create",)),
    Permission(SUBJECT_REVIEWS, ("create",)),
)

# A dispatched job is paused by deleting its pods. An eviction would not show the write policy whose pod it is.
ON_WORKERS = (Permission(resources.PODS, ("delete",)),)

IN_OWN_NAMESPACE = (
    # One Lease elects the leader. The others record which instance groups we have resized.
    Permission(resources.LEASES, ("get", *_WATCH, "create", "patch", "delete")),
    Permission(resources.LEASES, ("update",), name=LEASE_NAME),
    Permission(resources.CONFIG_MAPS, ("get", "create", "patch"), name=CONFIG_MAP_NAME),
)
