"""Makes each statement of a .emc file a test."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Iterator

import pytest

from ._engine import Error
from ._values import Model, ask


class Claims(Model):
    def __init__(self, path: Path) -> None:
        self.statements = self._load({"load": str(path), "claims": True}, {})["statements"]


class EmcFile(pytest.File):
    def collect(self) -> Iterator[Statement]:
        try:
            self.claims = Claims(self.path)
        except Error as error:
            raise self.CollectError(str(error)) from None
        for index, statement in enumerate(self.claims.statements):
            name = f"line {statement['line']}: {statement['title']}"
            yield Statement.from_parent(self, name=name, index=index, line=statement["line"])

    def check(self, index: int) -> None:
        if not self.claims._engine.is_running():
            self.claims = Claims(self.path)
        reply = ask({"check": index, "model": self.claims, "as": self.path.name})
        if not reply["passed"]:
            raise AssertionError(reply["report"].rstrip())

    def teardown(self) -> None:
        """Lets go of the values that the file's definitions remember."""
        self.claims = Claims(self.path)


class Statement(pytest.Item):
    parent: EmcFile

    def __init__(self, *, index: int, line: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.index, self.line = index, line

    def runtest(self) -> None:
        self.parent.check(self.index)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, (AssertionError, Error)):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    return EmcFile.from_parent(parent, path=file_path) if file_path.suffix == ".emc" else None
