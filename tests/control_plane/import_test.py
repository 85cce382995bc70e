"""An import of several pages plans as kubectl's dump does."""
import contextlib
import os
import pty
import subprocess

from control_plane import CUTLIST, POOLS, ClusterTest, Json, api, kubectl

NODES = 12
PODS = 540
PODS_A_NODE = 40
APPS = "/apis/apps/v1/namespaces/default"


def owned_by(kind: str, owner: Json) -> list[Json]:
    metadata = owner["metadata"]
    return [{"apiVersion": "apps/v1", "kind": kind, "name": metadata["name"], "uid": metadata["uid"], "controller": True}]


def add_nodes() -> None:
    room = {"cpu": "8", "memory": "30Gi", "pods": "58"}
    for index in range(NODES):
        labels = {"karpenter.sh/nodepool": "general", "karpenter.sh/capacity-type": "on-demand",
                  "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux",
                  "node.kubernetes.io/instance-type": "m5.2xlarge",
                  "topology.kubernetes.io/zone": "us-east-1" + "abc"[index % 3]}
        api("POST", "/api/v1/nodes", {"metadata": {"name": f"node-{index}", "labels": labels},
                                      "status": {"capacity": room, "allocatable": room}})


def add_pods() -> None:
    """There is no controller here, so this makes what one would. The pods past the nodes' share stay pending."""
    labels = {"app": "web"}
    spec = {"nodeSelector": {"kubernetes.io/arch": "amd64"},
            "containers": [{"name": "web", "image": "example.com/web", "env": [{"name": "KEY", "value": "planted"}],
                            "resources": {"requests": {"cpu": "200m", "memory": "256Mi"}}}]}
    owner_spec = {"replicas": PODS, "selector": {"matchLabels": labels},
                  "template": {"metadata": {"labels": labels}, "spec": spec}}
    deployment = api("POST", APPS + "/deployments", {"metadata": {"name": "web"}, "spec": owner_spec})
    replicas = api("POST", APPS + "/replicasets", {
        "metadata": {"name": "web-1", "ownerReferences": owned_by("Deployment", deployment)}, "spec": owner_spec})
    for index in range(PODS):
        node = f"node-{index // PODS_A_NODE}" if index < NODES * PODS_A_NODE else ""
        api("POST", "/api/v1/namespaces/default/pods", {
            "metadata": {"name": f"web-1-{index}", "labels": labels, "ownerReferences": owned_by("ReplicaSet", replicas)},
            "spec": {**spec, "nodeName": node}})


class ImportTest(ClusterTest):
    def test_an_import_plans_as_a_dump_does_and_a_diff_sees_its_nodes(self) -> None:
        self.apply(POOLS.replace('"64"', '"500"'))
        add_nodes()
        add_pods()
        imported = self.cutlist("cluster", "import").stdout
        self.assertNotIn("planted", imported)
        dump = kubectl("get", "nodepools,ec2nodeclasses,nodes,deployments,replicasets,pods", "-A", "-o", "json")
        ours = self.json("plan", self.file(imported))
        theirs = self.json("plan", self.file(dump, "dump.json"))
        self.assertEqual((ours["nodes"], ours["unscheduled"]), (theirs["nodes"], theirs["unscheduled"]))
        self.assertEqual(sum(node["pods"]["default/web"] for node in ours["nodes"]), PODS)
        self.assertEqual(sum(node["existing"] for node in ours["nodes"]), NODES)
        self.assertIn("No changes", self.apply(imported))

        impact = self.json("cluster", "diff", self.file(POOLS.replace("amd64", "arm64")))["impact"]
        self.assertEqual((len(impact["drift"]), impact["newlyPending"]),
                         (NODES, {"default/web": PODS - NODES * PODS_A_NODE}))  # Drifted nodes keep their pods.
        self.assertLess(impact["monthlyCostChange"], 0)

    def test_a_terminal_gets_no_user_data(self) -> None:
        self.apply(POOLS + "  userData: planted\n")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        shown = b""
        with subprocess.Popen([CUTLIST, "cluster", "import"], stdout=terminal, stderr=terminal, env=self.environment):
            os.close(terminal)
            with contextlib.suppress(OSError):  # How a terminal says that its program has ended.
                while block := os.read(screen, 65536):
                    shown += block
        self.assertIn(b"userData", shown)
        self.assertNotIn(b"planted", shown)
