"""Run `epitype check`, from this copy of its source, on the commits that the event brought."""

import json
import os
import subprocess
import sys
from pathlib import Path


def git(*arguments: str) -> str:
    """Empty if it fails."""
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, errors="replace")
    return "" if done.returncode else done.stdout.strip()


def commit(name: str | None) -> str:
    return git("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}") if name else ""


def fetched(name: str | None) -> str:
    """The commit with this id or of this branch of origin, which is fetched if need be."""
    if not name or not name.strip("0"):
        return ""
    is_branch = name.startswith("refs/heads/")
    local = name.replace("refs/heads/", "refs/remotes/origin/", 1)
    if not commit(local):
        git("fetch", "--no-tags", "origin", "--", f"+{name}:{local}" if is_branch else name)
    return commit(local)


def revision(event: dict) -> str:
    """A pull request is judged at its own last commit, to which GitHub pins the annotations."""
    request = event.get("pull_request", {})
    if base_branch := os.environ.get("GITHUB_BASE_REF") or request.get("base", {}).get("ref"):
        base = fetched(f"refs/heads/{base_branch}") or fetched(request.get("base", {}).get("sha"))
        tip = fetched(request.get("head", {}).get("sha")) or "HEAD"
        return f"{base or f'origin/{base_branch}'}..{tip}"
    base = fetched(event.get("merge_group", {}).get("base_sha") or event.get("before"))
    if not base and (default := event.get("repository", {}).get("default_branch")):
        base = fetched(f"refs/heads/{default}")  # a new branch has nothing before it
    return f"{base}..HEAD" if base and base != commit("HEAD") else "HEAD^!"


def check() -> int:
    if git("rev-parse", "--is-shallow-repository") == "true":
        git("fetch", "--no-tags", "--unshallow", "origin", commit("HEAD"))  # or `check` will say so
    event_path = os.environ.get("GITHUB_EVENT_PATH")
    event = json.loads(Path(event_path).read_bytes()) if event_path else {}
    sys.argv = ["epitype", "check", f"--diff={revision(event)}"]
    if vault := os.environ.get("INPUT_VAULT"):
        sys.argv.append(f"--vault={vault}")
    sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "src"))
    from epitype.cli.main import main

    return main()


if __name__ == "__main__":
    sys.exit(check())
