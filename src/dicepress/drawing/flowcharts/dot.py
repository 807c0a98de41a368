"""Runs Graphviz's dot, in a process of its own.

Graphviz is not safe across threads, prints to stderr, cannot be interrupted, and brings a second Pango with it.
"""

import json
import subprocess
import sys
from functools import lru_cache
from typing import TypeAlias

Placed: TypeAlias = dict[str, str]
"""By name: each node's and edge's `pos`, where an edge's label is, and each cluster's `bb`."""

_SECONDS = 60


class CannotLayOut(Exception):
    pass


@lru_cache(maxsize=256)
def placed_by_dot(*graphs: str) -> list[Placed]:
    # -P keeps the working folder, which may be a stranger's project, off the import path.
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(
            command, input=json.dumps(graphs), capture_output=True, text=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise CannotLayOut("it took too long") from None
    if done.returncode:
        raise CannotLayOut(done.stderr.strip().rpartition("\n")[2] or f"it stopped with {done.returncode}")
    return list(json.loads(done.stdout))


def _placed(source: str) -> Placed:
    import pygraphviz

    graph = pygraphviz.AGraph(string=source)
    graph.layout("dot")
    found = {str(node): node.attr["pos"] for node in graph.nodes()}
    for edge in graph.edges():
        found[edge.attr["id"]] = edge.attr["pos"] or ""
        found[f"{edge.attr['id']} label"] = edge.attr["lp"] or ""
    clusters = graph.subgraphs()
    for cluster in clusters:
        found[cluster.name] = cluster.graph_attr["bb"]
        clusters += cluster.subgraphs()
    return found


if __name__ == "__main__":
    json.dump([_placed(source) for source in json.load(sys.stdin)], sys.stdout)
