"""The backend. Django looks for this module and its class by name."""

from collections.abc import Iterable
from typing import Any

from django.db.backends.postgresql import base, client

from dunkel.database.cluster import cluster_in


class _Client(client.DatabaseClient):
    def runshell(self, parameters: Iterable[str]) -> None:
        cluster = cluster_in(self.connection.settings_dict["DATA_DIR"])
        address = cluster.join()
        self.connection.settings_dict |= {key.upper(): value for key, value in address.items()}
        # The downloaded psql is not on PATH, and Django reads this from the class.
        type(self).executable_name = str(cluster.programs.folder / "psql")
        super().runshell(parameters)


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = _Client

    def get_connection_params(self) -> dict[str, Any]:
        """Asked before every new connection, so a server that has died is also started again."""
        return super().get_connection_params() | cluster_in(self.settings_dict["DATA_DIR"]).join()
