import ast
import sys

from support.world import REPO

LAYERS = [
    "__main__",
    "cli",
    "mcp hook report",
    "installer exam",
    "events",
    "dream upkeep",
    "gate capture facts pages",
    "search",
    "catalog",
    "vaults",
    "cards hosts projects launch outages progress secret_scan injection_scan",
    "config",
    "files deadline dates",
    "errors jsonio text __init__ __version__",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}
PACKAGE = REPO / "src" / "epitype"


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_down_or_at_the_standard_library():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for parts in imports_of(path):
            if parts[0] == "epitype":
                assert DEPTH[parts[1]] >= DEPTH[own], f"{path} imports {'.'.join(parts)}"
            else:
                assert parts[0] in sys.stdlib_module_names, f"{path} imports {parts[0]}"
