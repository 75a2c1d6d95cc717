"""Which names of an adapter are kernels, which are helpers, and which are misspelt kernels."""

from __future__ import annotations

import ast
import os
import symtable
import sys
from typing import TYPE_CHECKING

from conformance.workers.deploying import DEPLOY_HOOKS
from conformance.workers.spelling import GRAD, meant

if TYPE_CHECKING:
    from collections.abc import Collection
    from pathlib import Path
    from types import ModuleType

USERS_HOOK = "users_functions"  # from the definitions of users' operators, to functions by name
# These are no kernels, so `__all__` need not list them.
HOOKS = ("setup", "repro_source", USERS_HOOK, *DEPLOY_HOOKS)


class Misnamed(Exception):
    """A function would never be called. The message has the file and the line."""


class Names:
    """The global names of an adapter, by what its source does with them."""

    def __init__(self, module: ModuleType, path: Path, source: bytes) -> None:
        self._module, self._path, self._source = module, path, source
        self._defined: set[str] = set()
        self._imported: set[str] = set()
        self._used: set[str] = set()
        top = symtable.symtable(source, str(path), "exec")  # type: ignore[arg-type]
        self._read(top, "")

    def _read(self, scope: symtable.SymbolTable, owner: str) -> None:
        """`owner` is the top-level function or class that the scope lies in."""
        for symbol in scope.get_symbols():
            name = symbol.get_name()
            if owner and not symbol.is_global():
                continue
            if symbol.is_imported():
                self._imported.add(name)
            elif symbol.is_assigned():
                self._defined.add(name)
            # A kernel may call itself, and its gradient may call it.
            if symbol.is_referenced() and owner not in (name, name + GRAD):
                self._used.add(name)
        for child in scope.get_children():
            self._read(child, owner or child.get_name())

    def _listed(self) -> Collection[str] | None:
        listed = vars(self._module).get("__all__")
        if listed is None:
            return None
        if isinstance(listed, str) or not all(isinstance(name, str) for name in listed):
            raise Misnamed(f"{self._at('__all__')}: `__all__` must be a list of names in quotes")
        return listed

    def _is_function(self, name: str) -> bool:
        return callable(getattr(self._module, name, None))

    def _home(self, name: str) -> str | None:
        return getattr(getattr(self._module, name, None), "__module__", None)

    def _is_local(self, name: str) -> bool:
        file = getattr(sys.modules.get(self._home(name) or ""), "__file__", None)
        return os.path.dirname(file or "") == str(self._path.parent)

    def offered(self, known: Collection[str]) -> list[str]:
        """Not what the adapter imports from a library for its own use."""
        listed = self._listed()
        allowed = known if listed is None else [*listed, *HOOKS]
        functions = [name for name in known if name in allowed and self._is_function(name)]
        return [name for name in functions if listed or not self._is_tool(name)]

    def _is_tool(self, name: str) -> bool:
        """Of all that `from numpy import *` brings, some has a kernel's very parameters."""
        if name in self._imported:
            return name in self._used and not self._is_local(name)
        return name not in self._defined and (self._home(name) or "").split(".")[0] == "numpy"

    def may_be_helper(self, name: str) -> bool:
        """Whether the adapter imports it or uses it, and does not list it as a kernel."""
        imported = name not in self._defined and self._home(name) != self._module.__name__
        return self._listed() is None and (imported or name in self._used)

    def check(self, known: Collection[str]) -> None:
        """Raise for each function that was meant to be one of `known`, which is absent."""
        listed, present = self._listed(), self.offered(known)
        # An import is taken for a kernel when it is the user's, or others come from its module.
        homes = {self._home(name) for name in present} - {None}
        chosen = homes & {self._home(name) for name in self._imported.intersection(present)}
        ours = {n for n in self._imported if self._home(n) in chosen or self._is_local(n)}
        # Of what came with a `*`, a helper may be used where it lies. A gradient is none.
        starred = vars(self._module).keys() - self._defined - self._imported
        ours |= {
            name
            for name in starred
            if self._home(name) in homes
            if any(
                each.endswith(GRAD) and each[: -len(GRAD)] in present
                for each in meant(name, known, present)
            )
        }
        idle = [name for name in (self._defined | ours) - self._used if not name.startswith("_")]
        faults = []
        for name in sorted(filter(self._is_function, idle)):
            names = meant(name, known, present)
            if names and (listed is None or names[0] in HOOKS):
                keep = f"If it is a helper, call it _{name}"
                faults.append(f"{self._at(name)}: {name}() is never called; {_fix(names)} {keep}")
        for name in listed or ():
            if name in known and name not in present:
                faults.append(
                    f"{self._at('__all__')}: `__all__` lists {name}, but it is no function"
                )
            elif names := meant(name, known, present):
                faults.append(
                    f"{self._at('__all__')}: `__all__` lists {name}, which is no operator; "
                    f"{_fix(names)} If it is a helper, take it off the list"
                )
        if faults:
            raise Misnamed("\n".join(faults))

    def _at(self, name: str) -> str:
        """Where the name is defined. The walk is breadth first, so globals come first."""
        for node in ast.walk(ast.parse(self._source)):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == name:
                return f"{self._path}:{node.lineno}"
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name:
                return f"{self._path}:{node.lineno}"
        return str(self._path)


def _fix(names: list[str]) -> str:
    return f"did you mean {' or '.join(names)}?"
