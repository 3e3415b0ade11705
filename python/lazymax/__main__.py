"""`python -m lazymax` runs the `lazymax` command, even where that is not on the path."""

import os
import signal
import subprocess
import sys

from ._command import find_command


def main() -> None:
    try:
        arguments = [str(find_command()), *sys.argv[1:]]
    except FileNotFoundError as error:
        sys.exit(f"error: {error}")
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches both, and is meant for the command.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(arguments))
    else:
        os.execv(arguments[0], arguments)


if __name__ == "__main__":
    main()
