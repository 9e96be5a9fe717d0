"""A learner's copy of the notebooks. A file that the learner has changed is never written to."""

import hashlib
import itertools
import json
from pathlib import Path

# For each file that we wrote, the SHA-256 of what we wrote.
RECORD = ".metrics-course.json"


def shipped_notebooks() -> Path:
    """The folder of originals: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(p for p in (package / "notebooks", package.parent / "notebooks") if p.is_dir())


def lay_out(originals: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date with `originals`, and say what was done."""
    if folder == originals.resolve():
        raise ValueError("that folder holds the originals")
    folder.mkdir(parents=True, exist_ok=True)
    record, notes, added = _read_record(folder / RECORD), [], 0
    for original in sorted(originals.glob("*.ipynb")):
        content = original.read_bytes()
        latest = _digest(content)
        beside = (f"{original.stem}-new{n if n > 1 else ''}.ipynb" for n in itertools.count(1))
        for name in itertools.chain([original.name], beside):
            path = folder / name
            present = _digest(path.read_bytes()) if path.exists() else None
            if present == latest:
                break
            if present is None or present == record.get(name):
                _write(path, content)
                if name != original.name:
                    notes.append(f"Kept your {original.name}; its newer version is {name}.")
                elif present:
                    notes.append(f"Updated {name}, which you had not changed.")
                else:
                    added += 1
                break
            if record.get(name) == latest:
                notes.append(f"Kept your changes to {name}.")
                break
        record[name] = latest
    _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return [f"Your copy of the course is in {folder} ({added} notebooks added).", *notes]


def _read_record(path: Path) -> dict[str, str]:
    """Without a readable record every file that differs counts as the learner's, which is safe."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """All or nothing, so that a full disk leaves no half notebook."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
