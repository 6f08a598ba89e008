# SPDX-License-Identifier: GPL-2.0-or-later
"""Tells whether the code of a user's model has changed, so that a sweep never mixes two versions."""

import ast
import hashlib
import importlib.util
import site
import sys
import sysconfig
import uuid
from collections.abc import Iterator
from pathlib import Path

INSTALLED = [
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
]


def files_of(package: str) -> list[Path]:
    """The sources of a module or package at the top level, without importing it."""
    spec = importlib.util.find_spec(package)
    if spec is None:
        return []
    if spec.submodule_search_locations is not None:
        return [
            f
            for folder in spec.submodule_search_locations
            for f in Path(folder).rglob("*.py")
        ]
    return [Path(spec.origin)] if spec.origin and spec.has_location else []


def imports_of(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (
        SyntaxError,
        ValueError,
    ):  # a compiled module, or a draft that nothing imports
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            yield node.module


def is_installed(package: str) -> bool:
    spec = importlib.util.find_spec(package)
    return spec is not None and any(
        Path(spec.origin or "").is_relative_to(f) for f in INSTALLED
    )


def fingerprint(module: str) -> str:
    """Of the module's package, and of all that it imports apart from installed libraries."""
    if module == "__main__":
        return uuid.uuid4().hex  # a notebook has no file, so its sweeps never resume
    packages = [module.split(".")[0]]
    seen = {*packages, *sys.stdlib_module_names, "__main__", "wsn_ids"}
    digest = hashlib.sha256()
    for package in packages:  # it grows meanwhile
        for file in sorted(files_of(package)):
            digest.update(file.read_bytes())
            if not is_installed(package):
                found = {name.split(".")[0] for name in imports_of(file)} - seen
                packages += sorted(name for name in found if not is_installed(name))
                seen |= found
    return digest.hexdigest()
