"""Start the course, check it or build its site. Needs only Python 3.11 or later.

python run.py          lay out your copy in my-course and open it in JupyterLab
python run.py check    test this machine's kernel, widgets and data
python run.py test     run every check; with --quick, only the fast ones
python run.py site     build the book into _build/html
python run.py pack     build an offline pack for a workshop
"""

import hashlib
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACK = ROOT / "pack.json"  # only a workshop pack has it
EXTRAS = ["course", "site", "test"]  # each holds the ones before it

# The extra that each command needs, and the module that does the work.
COMMANDS = {
    "test": ("test", "scripts.run_checks"),
    "site": ("site", "scripts.build_site"),
    "pack": ("site", "scripts.build_pack"),
}


def source(extra: str) -> tuple[bytes, list[str]]:
    """What decides the install, and how to ask pip for it: from a workshop pack or a checkout."""
    if not PACK.exists():
        target = "." if extra == "course" else f".[{extra}]"
        return (ROOT / "pyproject.toml").read_bytes(), ["--editable", target]
    pack = json.loads(PACK.read_bytes())
    if extra != "course":
        sys.exit("A workshop pack only starts and checks the course. Use a checkout for this.")
    here = [sys.platform, "{}.{}".format(*sys.version_info)]
    if not PYTHON.exists() and here != pack["needs"]:
        sys.exit(
            "This pack is for {} with Python {}; this is {} with {}.".format(*pack["needs"], *here)
        )
    wheel = f"wheels/{pack['wheel']}"
    return PACK.read_bytes(), ["--no-index", "--find-links=wheels", "--force-reinstall", wheel]


def install(extra: str) -> None:
    """Install the course into .venv, unless that has been done from the same recipe."""
    recipe, request = source(extra)
    digest = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()[:16]
    stamps = VENV / "installed"
    enough = EXTRAS[EXTRAS.index(extra) :]
    if PYTHON.exists() and any((stamps / f"{name}-{digest}").exists() for name in enough):
        return
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    if not (PYTHON.exists() and stamps.exists()):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        stamps.mkdir(exist_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    if subprocess.call([*pip, *request], cwd=ROOT):
        sys.exit("The install failed; pip says why above. Mend that and run this command again.")
    for stamp in stamps.iterdir():
        stamp.unlink()
    (stamps / f"{extra}-{digest}").touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments and arguments[0] in COMMANDS:
        extra, module = COMMANDS[arguments.pop(0)]
    elif arguments and arguments[0] not in ("start", "check") and arguments[0][:1] != "-":
        sys.exit(f"There is no command {arguments[0]!r}.\n\n{__doc__}")
    else:
        extra, module = "course", "metrics_lib.launcher"
        if arguments[:1] not in (["start"], ["check"]):
            arguments = ["start", *arguments]
    install(extra)
    with subprocess.Popen([str(PYTHON), "-m", module, *arguments], cwd=ROOT) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # the child got the Ctrl-C too, and decides what to do


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
