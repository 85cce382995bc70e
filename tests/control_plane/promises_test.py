"""The JSON of the cluster commands keeps every field that it had in version 1."""
import json
from collections.abc import Iterator
from typing import Any

from control_plane import POOLS, ROOT, ClusterTest, Json

FIXTURES = ROOT / "tests/fixtures/v1/commands"


def fields(value: Any, path: str = "") -> set[str]:
    """Each field's path, whatever its value or its place in a list."""
    if isinstance(value, list):
        return {path}.union(*(fields(item, path + "[]") for item in value))
    if isinstance(value, dict):
        return {path}.union(*(fields(member, f"{path}.{key}") for key, member in value.items()))
    return {path}


class PromisesTest(ClusterTest):
    def outputs(self) -> Iterator[tuple[str, Json]]:
        self.apply(POOLS)
        edited = self.file(POOLS.replace('"64"', '"128"'), "edited.yaml")
        yield "test", self.json("cluster", "test")
        yield "import", self.json("cluster", "import", "--to", str(self.home / "cluster.yaml"))
        yield "diff", self.json("cluster", "diff", edited)
        yield "apply", self.json("cluster", "apply", edited, "--yes", "--wait", "0")
        yield "rollback", self.json("cluster", "rollback", "--yes", "--wait", "0")

    def test_keeps_the_json_fields_of_version_1(self) -> None:
        for command, output in self.outputs():
            promised = json.loads((FIXTURES / f"cluster-{command}.json").read_text())
            self.assertEqual(fields(promised) - fields(output), set(), command)
