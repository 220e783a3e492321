import json
import os
import resource
import signal
import sys
from argparse import ArgumentParser

import django
from django.conf import settings


def main() -> None:
    parser = ArgumentParser(prog="bin/bench", description="Measure the server against its targets.")
    parser.add_argument("--quick", action="store_true", help="fewer rounds")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--workers", type=int, default=2, metavar="N", help="server processes (default: 2)")
    options = parser.parse_args()
    if settings.ROOT_URLCONF != "benchmarks.server.urls" or "DATABASE_URL" in os.environ:
        sys.exit("Start it with bin/bench, which gives it a database of its own.")
    # Every browser holds a socket and a connection, here and in the server.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    django.setup()
    from benchmarks.server import report, run  # Their models need Django set up.

    figures = report.figures(run.measure(run.QUICK if options.quick else run.FULL, options.workers))
    print(json.dumps(figures, indent=2) if options.json else report.as_text(figures))


main()
