from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "journal"

    def ready(self) -> None:
        from journal.actions.pins import lead_to
        from maps.actions.undoing import link_undone

        link_undone.connect(lead_to)
