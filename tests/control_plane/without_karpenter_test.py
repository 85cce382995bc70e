"""This removes Karpenter's CRDs, so its name sorts last."""
import time

from control_plane import POOLS, ClusterTest, api, kubectl


class WithoutKarpenterTest(ClusterTest):
    def test_says_that_karpenter_is_not_installed(self) -> None:
        kubectl("delete", "crd", "--all")
        while any(group["name"] == "karpenter.sh" for group in api("GET", "/apis")["groups"]):
            time.sleep(0.1)
        self.assertIn("Karpenter is not installed", self.cutlist("cluster", "import", exits=3).stderr)
        self.assertIn("Karpenter is not installed", self.apply(POOLS, exits=3))
