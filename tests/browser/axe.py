"""Checking a board with axe-core, which `npm ci` puts in `js/node_modules`."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
CHECK = """async root => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run(root, { runOnly, preload: false });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id}: ${node.html.slice(0, 120)}: ${node.failureSummary}`));
}"""


def violations(board):
    """List what the board, as it stands, does against WCAG 2.2 at level AA."""
    if not SCRIPT.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm ci` in js for axe-core.")
    if not board.page.evaluate("'axe' in window"):
        # With no `define` in sight, it does not take JupyterLab's module loader for its own.
        board.page.evaluate(f"() => {{ const define = undefined; {SCRIPT.read_text('utf-8')}\n}}")
    board.settle()
    return board.root.evaluate(CHECK)
