from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        from adventures.actions.loot import put_away_loot
        from adventures.actions.mapping import keep_to_scale
        from adventures.links import link_targets
        from journal import links
        from maps.actions.settings import rescaled
        from sessions.play.scenes import session_ended

        links.for_gms.append(link_targets)
        rescaled.connect(keep_to_scale)
        session_ended.connect(put_away_loot)
