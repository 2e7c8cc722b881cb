"""Runs the command on the files of this folder."""
import json
import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMMON = str(HERE / "common.emc")


def exactmc(*arguments, path=None):
    environment = dict(os.environ, **({"PATH": path} if path else {}))
    return subprocess.run([os.environ["EXACTMC"], *arguments], capture_output=True, text=True, env=environment)


def check(text, *options, path=None):
    """The results of a program's statements."""
    Path("program.emc").write_text(text.replace('"common.emc"', json.dumps(COMMON)))
    return json.loads(exactmc("check", "--format", "json", "program.emc", *options, path=path).stdout)["results"]


def overrides(values):
    return [option for name, value in values.items() for option in ("-D", f"{name}={value}")]
