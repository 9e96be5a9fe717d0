"""The command line."""

import argparse
import sys
from pathlib import Path

from .checkup import check
from .copies import lay_out, shipped_notebooks
from .lab import launch


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("metrics-course", description="Is the model any good?")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser("start", help="lay out your copy and open it in JupyterLab")
    start.add_argument("folder", nargs="?", default="my-course", metavar="DIR", type=Path)
    start.add_argument("--no-launch", action="store_true", help="only lay out the notebooks")
    start.add_argument("--no-browser", action="store_true", help="print the address to open")
    start.add_argument("--port", type=int, help="the port for JupyterLab")
    commands.add_parser("check", help="test the kernel, the widgets and the data")
    options = parser.parse_args(arguments)
    if options.command == "check":
        return check()
    folder = options.folder.expanduser().resolve()
    try:
        print(*lay_out(shipped_notebooks(), folder), sep="\n", flush=True)
    except (OSError, ValueError) as error:
        print(f"Cannot lay out the course in {folder}: {error}", file=sys.stderr)
        print("Name another folder: metrics-course start DIR", file=sys.stderr)
        return 1
    if not options.no_launch:
        launch(folder, browser=not options.no_browser, port=options.port)
    return 0
