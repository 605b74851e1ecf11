import json
from dataclasses import dataclass

import pytest

from tangent_builder.cli.commands import run


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def tangent(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def call(*arguments):
        with pytest.raises(SystemExit) as stopped:
            run([str(argument) for argument in arguments])
        return Result(stopped.value.code, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def write_file(file, kind="character", /, **keys):
        path = tmp_path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"format": f"tangent-{kind}", "version": 1} | keys))
        return file

    return write_file
