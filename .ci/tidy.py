"""Runs clang-tidy on every compiled file, except those that have passed as they now are.

Usage: tidy.py BUILD_FOLDER. The folder must be built, since Ninja's records name the headers.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = (
    Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "wsn-ids" / "tidy"
)


@cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def read_inputs(build: Path) -> dict[Path, list[Path]]:
    """Each source, with every file that its compilation read."""
    records = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    lists = [
        [build / line.strip() for line in record.splitlines()[1:]]
        for record in records.split("\n\n")
    ]
    return {files[0].resolve(): files for files in lists if files}


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    inputs = read_inputs(build)
    version = subprocess.check_output(["clang-tidy", "--version"]).splitlines()[0]
    settings = version + digest(ROOT / ".clang-tidy")
    PASSED.mkdir(parents=True, exist_ok=True)

    def passes(entry: dict[str, str]) -> bool:
        source = Path(entry["file"]).resolve()
        command = entry["command"].replace(str(ROOT), "").encode()
        contents = b"".join(map(digest, inputs[source]))
        stamp = PASSED / hashlib.sha256(settings + command + contents).hexdigest()
        if stamp.exists():
            return True
        tidy = subprocess.run(
            ["clang-tidy", "-p", build, "--quiet", source],
            capture_output=True,
            text=True,
            check=False,
        )
        if tidy.returncode == 0:
            stamp.touch()
        else:
            print(tidy.stdout or tidy.stderr, flush=True)
        return tidy.returncode == 0

    entries = json.loads((build / "compile_commands.json").read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, entries)).count(False)
    print(f"clang-tidy found faults in {failures} of {len(entries)} files")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
