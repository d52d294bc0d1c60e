"""Fail if a library imports the other one or the application, prints, or opens a file."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARIES = ("tatami_logic", "pairs_logic")


def faults(library: str, path: Path) -> Iterator[str]:
    barred = {*LIBRARIES, "noguess"} - {library}
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Import(names) if any(each.name.split(".")[0] in barred for each in names):
                yield f"{path}:{node.lineno}: {ast.unparse(node)}"
            case ast.ImportFrom(str(module), level=0) if module.split(".")[0] in barred:
                yield f"{path}:{node.lineno}: {ast.unparse(node)}"
            case ast.Call(ast.Name("print" | "open" as name)):
                yield f"{path}:{node.lineno}: calls {name}"


if __name__ == "__main__":
    root = Path(__file__).parent.parent
    sources = [(each, path) for each in LIBRARIES for path in sorted((root / each).rglob("*.py"))]
    if found := [fault for source in sources for fault in faults(*source)]:
        sys.exit("\n".join(found))
    print(f"the {len(sources)} library files keep to their layer")
