"""Diff, apply and rollback, with the real rules of field ownership and validation."""
import os
import pty
import subprocess
from collections.abc import Callable

from control_plane import CUTLIST, NODE_CLASSES, NODE_POOLS, POOLS, ROOT, ClusterTest, api, kubectl

EDITED = POOLS.replace('"64"', '"128"')
GPU_PROJECT = (ROOT / "resources/examples/llm-fallback.yaml").read_text()


class ApplyTest(ClusterTest):
    def test_applies_to_an_empty_cluster_and_then_changes_nothing(self) -> None:
        self.cutlist("cluster", "apply", self.file(POOLS), exits=2)
        self.assertEqual(api("GET", NODE_CLASSES)["items"], [])
        self.assertIn("Applied 2 objects", self.apply(POOLS))
        before = self.pool()
        self.assertIn("No changes", self.apply(POOLS))
        self.assertIn("NodePool general was created by the apply, and is left in place", self.roll_back())
        self.assertEqual(self.pool(), before)

    def test_edit_diff_apply_rollback(self) -> None:
        self.apply(POOLS)
        before = self.pool()["spec"]
        edited = EDITED.replace("  limits:", "  weight: 5\n  limits:")
        changes = self.json("cluster", "diff", self.file(edited))["objects"][1]["changes"]
        self.assertEqual(changes, [{"field": "spec.limits.cpu", "before": "64", "after": "128"},
                                   {"field": "spec.weight", "before": None, "after": 5}])
        self.assertEqual(self.pool()["spec"], before)
        self.apply(edited)
        self.assertEqual(self.pool()["spec"]["weight"], 5)
        self.roll_back("--context", "token")
        self.assertEqual(self.pool()["spec"], before)
        self.assertIn("No changes", self.apply(POOLS))

    def test_a_conflict_with_kubectl_is_named_and_forced_only_on_request(self) -> None:
        kubectl("apply", "-f", "-", stdin=POOLS)
        self.assertIn("No changes", self.apply(POOLS))
        self.assertIn("kubectl-client-side-apply owns spec.limits.cpu", self.apply(EDITED, exits=3))
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "64"})
        self.apply(EDITED, "--force-conflicts")
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "128"})
        self.roll_back()
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "64"})

    def test_says_which_removed_field_stays_and_who_deploys_the_pool(self) -> None:
        kubectl("apply", "-f", "-", stdin=POOLS)
        api("PATCH", NODE_POOLS + "/general", {"metadata": {"annotations": {"argocd.argoproj.io/tracking-id": "a:b"}}})
        diff = self.cutlist("cluster", "diff", self.file(POOLS.replace('limits: {cpu: "64"}', "weight: 5")))
        self.assertEqual(diff.stderr.count("will stay"), 1, diff.stderr)
        self.assertIn("spec.limits.cpu of NodePool general is left out here, but will stay", diff.stderr)
        self.assertIn("belongs to Argo CD (application a)", diff.stderr)

    def test_one_rejected_object_keeps_all_from_being_written(self) -> None:
        for field in ("futureField: 1", "replicas: 1\n  weight: 5"):
            said = self.apply(POOLS.replace("  limits:", f"  {field}\n  limits:"), exits=3)
            self.assertIn("failed the dry run, so nothing was written. NodePool general", said)
        self.assertEqual(api("GET", NODE_CLASSES)["items"], [])

    def confirm_on_a_terminal(self, answer: bytes, meanwhile: Callable[[], object] = lambda: None) -> int:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        command = [CUTLIST, "cluster", "apply", self.file(EDITED), "--wait", "0"]
        with subprocess.Popen(command, stdin=terminal, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                              env=self.environment) as process:
            assert process.stderr
            said = b""
            while not said.endswith(b"[y/N] ") and (letter := process.stderr.read(1)):
                said += letter
            meanwhile()
            os.write(keyboard, answer)
            process.communicate(timeout=60)
        return process.returncode

    def test_asks_on_a_terminal_and_stops_if_the_pool_changes_meanwhile(self) -> None:
        path = NODE_POOLS + "/general"
        self.apply(POOLS)
        self.assertEqual(self.confirm_on_a_terminal(b"\n"), 2)
        self.assertEqual(self.confirm_on_a_terminal(b"y\n", lambda: api("PATCH", path, {"spec": {"weight": 1}})), 3)
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "64"})
        status = {"status": {"resources": {"cpu": "8"}}}
        self.assertEqual(self.confirm_on_a_terminal(b"y\n", lambda: api("PATCH", path + "/status", status)), 0)
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "128"})

    def test_writes_gpu_terms_only_on_request_and_nothing_else_of_the_workload(self) -> None:
        path = "/apis/apps/v1/namespaces/default/deployments"
        container = {"name": "llm", "image": "example.com/llm:2.0", "env": [{"name": "KEY", "value": "planted"}],
                     "resources": {"limits": {"nvidia.com/gpu": "1"}}}
        template = {"metadata": {"labels": {"app": "llm"}}, "spec": {"containers": [container]}}
        before = api("POST", path, {"metadata": {"name": "llm"}, "spec": {
            "replicas": 3, "selector": {"matchLabels": {"app": "llm"}}, "template": template}})["spec"]
        self.addCleanup(api, "DELETE", path + "/llm")
        self.apply(GPU_PROJECT)
        self.assertEqual(api("GET", path + "/llm")["spec"], before)

        self.assertNotIn("planted", self.apply(GPU_PROJECT, "--workloads"))
        after = api("GET", path + "/llm")["spec"]
        self.assertIn("a100", str(after["template"]["spec"].pop("affinity")))
        del after["template"]["spec"]["tolerations"]
        self.assertEqual(after, before)
        self.assertNotIn("planted", next(self.home.glob("cutlist/rollback/*.json")).read_text())
        self.roll_back()
        self.assertEqual(api("GET", path + "/llm")["spec"], before)

    def test_the_dialog_applies(self) -> None:
        kubectl("apply", "-f", "-", stdin=POOLS)
        environment = {**self.environment, "CUTLIST_TEST_KUBECONFIG": os.environ["KUBECONFIG"],
                       "QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run([ROOT / "build/tests/bin/ui_cluster_dialogs_test", "takesOverAFieldOnARealServer"],
                              env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(self.pool()["spec"]["limits"], {"cpu": "128"})
