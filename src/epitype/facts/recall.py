"""The facts that join recall and `search_memory`: this project's active shared ones."""

from __future__ import annotations

from epitype.facts import graph
from epitype.facts.graph import Graph
from epitype.search.corpus import Corpus
from epitype.search.rank import Ranking
from epitype.vault import catalog, moved
from epitype.vault.vaults import Scope

MAX_FACTS = 3

_REPLAY_BYTES = 512 * 1024
_ONLY = (
    "EXISTS (SELECT 1 FROM facts WHERE id = postings.rowid"
    " AND pool = 'shared' AND ended IS NULL AND project IN ({}))"
)


def for_prompt(scope: Scope, prompt: str, unasked: bool = True) -> list[tuple[int, str, str]]:
    """Id, text and confidence of each. The silence rule applies only when `unasked`."""
    roots = tuple(moved.roots(scope))
    only = _ONLY.format(", ".join("?" * len(roots)))

    def relevant(current: Graph) -> list[tuple[int, str, str]]:
        ranking = Ranking([Corpus(current.connection, (only, roots), 20)], prompt)
        return [
            current.rows("SELECT id, text, confidence FROM facts WHERE id = ?", hit.document)[0]
            for hit in ranking.hits[:MAX_FACTS]
            if ranking.convinces(hit) or not unasked
        ]

    try:
        return graph.run(scope.governance, relevant, at_most=_REPLAY_BYTES)
    except graph.Behind:
        catalog.start_sweep(scope.governance, unless_within=60)
        return []
