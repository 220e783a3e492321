"""`bin/bench`: the real server and PostgreSQL on loopback. docs/performance.md has the method and figures."""
