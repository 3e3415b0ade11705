"""Starts the server. Any version of Python can run this file, and so say that it is too old."""

import sys

if sys.hexversion < 0x03090000:
    sys.exit("lazymax needs Python 3.9 or later: name one with --python")

from lazymax_check.server import main

main()
