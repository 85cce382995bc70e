"""After --workloads, a workload's own deployer can still change and remove what it wrote."""
import json
from typing import Any

from control_plane import ROOT, ClusterTest, Json, api, kubectl

PROJECT = (ROOT / "resources/examples/llm-fallback.yaml").read_text()
TWO_GPUS = PROJECT.replace("capacityType: spot}", "capacityType: spot, count: 2}")
PATH = "/apis/apps/v1/namespaces/default/deployments/llm"
GPU = "nvidia.com/gpu"


def deploy(name: str = "llm", gpus: int = 1, **pod: Any) -> None:
    limits = {"memory": "1Gi", GPU: gpus} if gpus else {"memory": "1Gi"}
    labels = {"app": "llm"}
    containers = [{"name": name, "image": "example.com/llm", "resources": {"limits": limits}}]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers, **pod}}
    kubectl("apply", "--server-side", "--field-manager", "deployer", "-f", "-", stdin=json.dumps({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "llm", "namespace": "default"},
        "spec": {"selector": {"matchLabels": labels}, "template": template}}))


def pod_spec() -> Json:
    spec: Json = api("GET", PATH)["spec"]["template"]["spec"]
    return spec


def devices() -> dict[str, str | None]:
    return {each["name"]: each["resources"]["limits"].get(GPU) for each in pod_spec()["containers"]}


def our_fields() -> str:
    entries = api("GET", PATH)["metadata"]["managedFields"]
    return "".join(json.dumps(entry["fieldsV1"]) for entry in entries if entry["manager"] == "cutlist")


class WorkloadOwnersTest(ClusterTest):
    def setUp(self) -> None:
        super().setUp()
        self.addCleanup(api, "DELETE", PATH)

    def test_the_deployer_drops_the_gpu_and_renames_the_container_after_an_apply(self) -> None:
        for project, count in ((PROJECT, "1"), (TWO_GPUS, "2")):
            deploy()
            self.apply(project, "--workloads", "--force-conflicts")
            self.assertEqual(devices(), {"llm": count})
            self.assertNotIn("containers", our_fields())
            self.assertIn("No changes", self.apply(project, "--workloads"))
            deploy(gpus=0)
            self.assertEqual(devices(), {"llm": None})
            deploy("server")
            self.assertEqual(devices(), {"server": "1"})

    def test_a_rollback_gives_everything_back(self) -> None:
        deploy(tolerations=[{"key": "team", "operator": "Exists"}])
        before = pod_spec()
        self.apply(TWO_GPUS, "--workloads", "--force-conflicts")
        self.roll_back()
        self.assertEqual((pod_spec(), our_fields()), (before, ""))
        deploy(gpus=0)
        self.assertEqual((devices(), pod_spec().get("tolerations")), ({"llm": None}, None))

    def test_a_rollback_does_not_undo_the_deployers_later_count(self) -> None:
        deploy()
        self.apply(TWO_GPUS, "--workloads", "--force-conflicts")
        deploy(gpus=4)
        self.assertIn("deployer owns", self.roll_back(exits=3))

    def test_an_added_count_goes_with_a_rollback_or_with_its_container(self) -> None:
        deploy(gpus=0)
        self.apply(PROJECT, "--workloads")
        self.assertEqual(devices(), {"llm": "1"})
        self.roll_back()
        self.assertEqual((devices(), our_fields()), ({"llm": None}, ""))
        self.apply(PROJECT, "--workloads")
        deploy("server", gpus=0)
        self.assertEqual(devices(), {"server": None})
