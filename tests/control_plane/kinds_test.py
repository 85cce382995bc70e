"""NodeOverlays are applied, and device claims, queues and operators' kinds are imported."""
import json

from control_plane import POOLS, ClusterTest, Json, api, kubectl

OVERLAYS = "/apis/karpenter.sh/v1alpha1/nodeoverlays"
OVERLAY = """---
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata: {name: discount}
spec:
  requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}]
  priceAdjustment: "-20%"
"""

DEFINED = (("kueue.x-k8s.io", "v1beta2", "ClusterQueue", "Cluster"),
           ("kueue.x-k8s.io", "v1beta2", "ResourceFlavor", "Cluster"),
           ("kueue.x-k8s.io", "v1beta2", "LocalQueue", "Namespaced"),
           ("kubeflow.org", "v1", "PyTorchJob", "Namespaced"))

OBJECTS = """
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu]
      flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: default}
spec: {clusterQueue: research}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train, namespace: default, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  runPolicy: {suspend: true}
  pytorchReplicaSpecs:
    Worker:
      replicas: 3
      template:
        spec:
          containers:
            - {name: pytorch, image: train, env: [{name: KEY, value: planted}], resources: {requests: {cpu: "1"}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one-gpu, namespace: default}
spec:
  spec:
    devices:
      requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]
      config: [{opaque: {driver: gpu.nvidia.com, parameters: {key: planted}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: llm, namespace: default}
spec:
  replicas: 2
  selector: {matchLabels: {app: llm}}
  template:
    metadata: {labels: {app: llm}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
      containers: [{name: llm, image: llm, resources: {requests: {cpu: "1"}, claims: [{name: gpu}]}}]
"""


def definition(group: str, version: str, kind: str, scope: str) -> Json:
    """One that takes any fields."""
    plural = kind.lower() + "s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{plural}.{group}"},
            "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural},
                     "versions": [{"name": version, "served": True, "storage": True, "schema": schema}]}}


class KindsTest(ClusterTest):
    def create(self, text: str) -> None:
        kubectl("create", "-f", "-", stdin=text)
        self.addCleanup(kubectl, "delete", "-f", "-", stdin=text)

    def test_an_overlay_is_applied_imported_and_rolled_back(self) -> None:
        self.addCleanup(api, "DELETE", OVERLAYS)
        self.assertIn("Applied 3 objects", self.apply(POOLS + OVERLAY))
        self.assertIn("No changes", self.apply(self.cutlist("cluster", "import").stdout))
        self.apply(POOLS + OVERLAY.replace("-20%", "-30%"))
        self.assertEqual(api("GET", OVERLAYS + "/discount")["spec"]["priceAdjustment"], "-30%")
        self.roll_back()
        self.assertEqual(api("GET", OVERLAYS + "/discount")["spec"]["priceAdjustment"], "-20%")

    def test_an_import_has_claims_queues_and_operators_kinds(self) -> None:
        self.apply(POOLS)
        self.create(json.dumps({"apiVersion": "v1", "kind": "List", "items": [definition(*each) for each in DEFINED]}))
        kubectl("wait", "--for", "condition=Established", "crd", "--all")
        self.create(OBJECTS)
        imported = self.cutlist("cluster", "import").stdout
        self.assertNotIn("planted", imported)
        self.assertIn("deviceClassName", imported)
        plan = self.json("plan", self.file(imported))
        self.assertEqual((plan["unscheduled"]["default/train"], plan["unscheduled"]["default/llm"]), (3, 2))
        self.assertIn("queue-never-admits", [finding["code"] for finding in plan["findings"]])
