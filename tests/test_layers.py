import ast
import sys
from graphlib import TopologicalSorter

from support.world import REPO

# A folder may import only those after it.
LAYERS = """__main__ cli mcp hook report installer exam events dream audit capture adopt facts pages
    enforce authority lint gates rules checks conditions fields turns bans runners shell search
    language vault hosts base __init__""".split()
PACKAGE = REPO / "src" / "epitype"
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_of(path):
    """Every import, also those inside functions."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_imports_of(path):
    for name in imports_of(path):
        if name.startswith("epitype."):
            name = name.removeprefix("epitype.")
            yield name if name in MODULES else name.rpartition(".")[0] or "__init__"


def test_only_the_standard_library_is_imported():
    packages = {name.partition(".")[0] for path in MODULES.values() for name in imports_of(path)}
    assert packages - sys.stdlib_module_names == {"epitype"}


def test_imports_point_down():
    def depth(module):
        return LAYERS.index(module.partition(".")[0])

    upward = [
        (module, imported)
        for module, path in MODULES.items()
        for imported in own_imports_of(path)
        if depth(imported) < depth(module)
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_cycle():
    graph = {module: set(own_imports_of(path)) - {module} for module, path in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_a_class_name_means_one_thing():
    trees = (ast.parse(path.read_text("utf-8")) for path in MODULES.values())
    names = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    assert {name for name in names if names.count(name) > 1} == set()
