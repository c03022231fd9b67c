"""An admission policy that refuses the controller's writes."""

from admission.kube import resources as r
from admission.kube.client import ApiError
from admission.kube.resources import Resource
from e2e.support.world import name_of

POLICIES, BINDINGS = (
    Resource("admissionregistration.k8s.io/v1", kind, plural, namespaced=False)
    for kind, plural in (
        ("ValidatingAdmissionPolicy", "validatingadmissionpolicies"),
        ("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings"),
    )
)


async def refuse_our_updates(world, pod):
    """Of nodes and pods. `pod` is used to see that the policy is in force."""
    rule = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["UPDATE"],
        "resources": ["nodes", "pods"],
    }
    ours = "request.userInfo.username.endsWith(':flexkeeper') || request.dryRun"
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "validations": [{"expression": f"!({ours})", "message": "Change freeze"}],
    }
    await world.add(POLICIES, world.name, spec=policy)
    await world.add(BINDINGS, world.name, spec={"policyName": world.name, "validationActions": ["Deny"]})

    async def refused():
        current = await world.client.get(r.PODS, name_of(pod), world.name)
        try:
            await world.client.request(
                "PUT", r.PODS.path(world.name, name_of(pod)), body=current, query={"dryRun": "All"}
            )
        except ApiError as error:
            return "Change freeze" in str(error)
        return False

    await world.until(refused)
