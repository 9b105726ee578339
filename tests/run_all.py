#!/usr/bin/env python3
"""Run the tests, making a venv for the development tools if needed. Arguments go to pytest."""

import importlib.util
import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

REPO = Path(__file__).resolve().parents[1]
TEST_MODULES = ("pytest", "xdist", "yaml", "hatchling", "pip")


def python_with_tools():
    if all(map(importlib.util.find_spec, TEST_MODULES)):
        return sys.executable
    folder = REPO / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    tools = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))["project"][
        "optional-dependencies"
    ]["dev"]
    receipt = folder / "tools.txt"
    if not (python.exists() and receipt.exists() and receipt.read_text() == "\n".join(tools)):
        print(f"Installing the development tools in {folder.name}", flush=True)
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *tools], check=True)
        receipt.write_text("\n".join(tools))
    return str(python)


def loopback_only():
    """A command prefix that cuts off the network. The real-host tests skip without it."""
    if sys.platform != "linux":
        return []
    flags = "-n" if os.geteuid() == 0 else "-rn"
    prefix = [
        "unshare",
        flags,
        "sh",
        "-c",
        'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
        "sh",
    ]
    try:
        return (
            prefix if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []
        )
    except OSError:
        return []


if __name__ == "__main__":
    os.environ["PYTHONUTF8"] = "1"  # for the tests' own files; the product's processes never see it
    pytest = [python_with_tools(), "-m", "pytest", "-q", "-n", "auto", *sys.argv[1:]]
    sys.exit(subprocess.run([*loopback_only(), *pytest], cwd=REPO).returncode)
