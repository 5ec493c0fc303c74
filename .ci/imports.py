"""Fails if sibling modules import each other in a circle, in any crate or in the Python package.

A module counts with everything inside it, and a re-export counts as an import.
"""

import ast
import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

RE_EXPORT = re.compile(r"pub(?:\([\w: ]+\))? use ([^;]+);")
OUR_PATH = re.compile(r"\buse ((?:crate|super)::[^;]+);|\b((?:crate|super)(?:::\w+)+)")


def leaves(tree: str) -> list[Module]:
    """The paths in a tree such as `a::{b, c::{self, d as e}}`."""
    paths, prefixes, path = [], [()], ()
    for token in re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(path)
        elif token not in ",}":
            path += (token,)
        else:
            if path != prefixes[-1]:
                paths.append(path)
            if token == "}":
                prefixes.pop()
            path = prefixes[-1]
    return paths


def rust_imports(source: Path) -> Iterator[tuple[Module, Module]]:
    texts = {}
    for file in source.rglob("*.rs"):
        parts = file.relative_to(source).with_suffix("").parts
        code = re.sub(r"//.*", "", file.read_text()).split("#[cfg(test)]\nmod tests {")[0]
        texts[parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts] = code

    def is_test(module: Module) -> bool:
        declared = (f"#[cfg(test)]\nmod {name};" for name in module)
        return any(line in texts.get(module[:at], "") for at, line in enumerate(declared))

    def home(module: Module, path: Module) -> Module:
        """The module that defines what `module` calls `path`."""
        for name in path:
            if name in ("crate", "super"):
                module = module[:-1] if name == "super" else ()
            elif (*module, name) in texts:
                module += (name,)
            else:
                paths = (leaf for tree in RE_EXPORT.findall(texts[module]) for leaf in leaves(tree))
                exported = (leaf for leaf in paths if len(leaf) > 1 and leaf[-1] == name)
                return next((home(module, leaf) for leaf in exported), module)
        return module

    for module, code in texts.items():
        for tree in [] if is_test(module) else OUR_PATH.findall(code):
            yield from ((module, home(module, path)) for path in leaves("".join(tree)))


def python_imports(package: Path) -> Iterator[tuple[Module, Module]]:
    for file in package.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                yield from (((file.stem,), (name,)) for name in names)


def circle(imports: Iterator[tuple[Module, Module]]) -> str | None:
    siblings = defaultdict(set)
    for user, used in imports:
        forks = (at for at, (a, b) in enumerate(zip(user, used, strict=False), 1) if a != b)
        if depth := next(forks, None):
            siblings["/".join(used[:depth])].add("/".join(user[:depth]))
    try:
        graphlib.TopologicalSorter(siblings).prepare()
    except graphlib.CycleError as error:
        return " -> ".join(error.args[1])
    return None


circles = {source: circle(rust_imports(source)) for source in Path().glob("crates/*/src")}
circles[Path("python")] = circle(python_imports(Path("python/queenside")))
sys.exit("\n".join(f"{source}: {found}" for source, found in circles.items() if found) or None)
