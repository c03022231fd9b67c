"""The kinds of object that flexkeeper talks about, and where the API server keeps them."""

from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True, slots=True)
class Resource:
    api_version: str
    kind: str
    plural: str
    namespaced: bool = True

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def qualified_name(self) -> str:
        """The name that kubectl and the CRD use."""
        return f"{self.plural}.{self.group}" if self.group else self.plural

    def path(self, namespace: str | None = None, name: str = "", subresource: str = "") -> str:
        parts = ["apis" if self.group else "api", self.api_version]
        if self.namespaced and namespace:
            parts += ["namespaces", quote(namespace, safe="")]
        parts += [self.plural, quote(name, safe=""), subresource]
        return "/" + "/".join(part for part in parts if part)


_KUEUE = "kueue.x-k8s.io/v1beta2"
_OURS = "flexkeeper.dev/v1alpha1"

CONFIG_MAPS = Resource("v1", "ConfigMap", "configmaps")
EVENTS = Resource("v1", "Event", "events")
NAMESPACES = Resource("v1", "Namespace", "namespaces", namespaced=False)
NODES = Resource("v1", "Node", "nodes", namespaced=False)
PODS = Resource("v1", "Pod", "pods")
POD_TEMPLATES = Resource("v1", "PodTemplate", "podtemplates")
JOBS = Resource("batch/v1", "Job", "jobs")
DEPLOYMENTS = Resource("apps/v1", "Deployment", "deployments")
STATEFUL_SETS = Resource("apps/v1", "StatefulSet", "statefulsets")
LEASES = Resource("coordination.k8s.io/v1", "Lease", "leases")
ACCESS_REVIEWS = Resource(
    "authorization.k8s.io/v1", "SelfSubjectAccessReview", "selfsubjectaccessreviews", namespaced=False
)
CRDS = Resource(
    "apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", namespaced=False
)

JOBSETS = Resource("jobset.x-k8s.io/v1alpha2", "JobSet", "jobsets")
PROVISIONING_REQUESTS = Resource("autoscaling.x-k8s.io/v1", "ProvisioningRequest", "provisioningrequests")
COMPUTE_CLASSES = Resource("cloud.google.com/v1", "ComputeClass", "computeclasses", namespaced=False)

SLICES = Resource("accelerator.gke.io/v1beta1", "Slice", "slices", namespaced=False)

WORKLOADS = Resource(_KUEUE, "Workload", "workloads")
LOCAL_QUEUES = Resource(_KUEUE, "LocalQueue", "localqueues")
CLUSTER_QUEUES = Resource(_KUEUE, "ClusterQueue", "clusterqueues", namespaced=False)
RESOURCE_FLAVORS = Resource(_KUEUE, "ResourceFlavor", "resourceflavors", namespaced=False)
TOPOLOGIES = Resource(_KUEUE, "Topology", "topologies", namespaced=False)
ADMISSION_CHECKS = Resource(_KUEUE, "AdmissionCheck", "admissionchecks", namespaced=False)
WORKLOAD_PRIORITY_CLASSES = Resource(
    _KUEUE, "WorkloadPriorityClass", "workloadpriorityclasses", namespaced=False
)
PROVISIONING_REQUEST_CONFIGS = Resource(
    _KUEUE, "ProvisioningRequestConfig", "provisioningrequestconfigs", namespaced=False
)

CAPACITY_CLAIMS = Resource(_OURS, "CapacityClaim", "capacityclaims")
CAPACITY_POLICIES = Resource(_OURS, "CapacityPolicy", "capacitypolicies", namespaced=False)
USAGE_RECORDS = Resource(_OURS, "UsageRecord", "usagerecords")
RESIZE_REQUEST_QUOTAS = Resource(_OURS, "ResizeRequestQuota", "resizerequestquotas", namespaced=False)
