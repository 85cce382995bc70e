"""The JSON of the cluster commands keeps every field that it had in earlier versions."""
import json
from collections.abc import Iterator
from typing import Any

from control_plane import NODE_POOLS, POOLS, ROOT, ClusterTest, Json, api, kubectl

NEW_WORKLOAD = """---
apiVersion: v1
kind: Pod
metadata: {name: new}
spec: {containers: [{name: main, image: example, resources: {requests: {cpu: 1}}}]}
"""


def fields(value: Any, path: str = "") -> set[str]:
    """Each field's path, whatever its value or its place in a list."""
    if isinstance(value, list):
        return {path}.union(*(fields(item, path + "[]") for item in value))
    if isinstance(value, dict):
        return {path}.union(*(fields(member, f"{path}.{key}") for key, member in value.items()))
    return {path}


class PromisesTest(ClusterTest):
    def plain_outputs(self) -> Iterator[tuple[str, Json]]:
        self.apply(POOLS)
        edited = self.file(POOLS.replace('"64"', '"128"'), "edited.yaml")
        yield "test", self.json("cluster", "test")
        yield "import", self.json("cluster", "import", "--to", str(self.home / "cluster.yaml"))
        yield "diff", self.json("cluster", "diff", edited)
        yield "apply", self.json("cluster", "apply", edited, "--yes", "--wait", "0")
        yield "rollback", self.json("cluster", "rollback", "--yes", "--wait", "0")

    def eventful_outputs(self) -> Iterator[tuple[str, Json]]:
        """Missing rights, a conflict, a field that stays, drift, a new workload, a condition and a server's warning."""
        kubectl("apply", "-f", "-", stdin=POOLS + "  userData: example\n")
        api("PATCH", NODE_POOLS + "/general/status", {"status": {"conditions": [{
            "type": "Ready", "status": "True", "reason": "Ready", "message": "",
            "lastTransitionTime": "2026-01-01T00:00:00Z"}]}})
        labels = {"karpenter.sh/nodepool": "general", "karpenter.sh/capacity-type": "on-demand",
                  "kubernetes.io/arch": "amd64", "node.kubernetes.io/instance-type": "m5.large",
                  "topology.kubernetes.io/zone": "us-east-1a"}
        api("POST", "/api/v1/nodes", {"metadata": {"name": "drifts", "labels": labels},
                                      "status": {"capacity": {"cpu": "2", "memory": "7Gi", "pods": "29"}}})
        self.addCleanup(api, "DELETE", "/api/v1/nodes/drifts")
        self.addCleanup(api, "PATCH", NODE_POOLS + "/general", {"metadata": {"finalizers": None}})
        edited = self.file(POOLS.replace("amd64", "arm64").replace('limits: {cpu: "64"}', "weight: 5")
                           .replace("{name: general}", "{name: general, finalizers: [unqualified]}") + NEW_WORKLOAD)
        yield "test", json.loads(self.cutlist("cluster", "test", "--context", "viewer", "-o", "json", exits=3).stdout)
        yield "import", self.json("cluster", "import", "--to", str(self.home / "cluster.yaml"))
        yield "diff", self.json("cluster", "diff", edited)
        yield "apply", self.json("cluster", "apply", edited, "--yes", "--wait", "0", "--force-conflicts")

    def assert_kept(self, version: str, outputs: Iterator[tuple[str, Json]]) -> None:
        for command, output in outputs:
            promised = json.loads((ROOT / f"tests/fixtures/{version}/commands/cluster-{command}.json").read_text())
            self.assertEqual(fields(promised) - fields(output), set(), command)

    def test_keeps_the_json_fields_of_version_1(self) -> None:
        self.assert_kept("v1", self.plain_outputs())

    def test_keeps_the_json_fields_of_version_1_1(self) -> None:
        self.assert_kept("v1.1", self.eventful_outputs())
