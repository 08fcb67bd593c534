import hashlib
from collections.abc import Iterable
from pathlib import Path

import django


def release_digest(folders: Iterable[Path]) -> str:
    """Changes with any file of the program, also where an install from git keeps its version number."""
    digest = hashlib.sha256(django.get_version().encode())
    for folder in folders:
        files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        for name, path in sorted((path.relative_to(folder).as_posix(), path) for path in files):
            digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
