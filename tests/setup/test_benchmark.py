"""The benchmark takes minutes, so nothing else would notice that a new rule refuses its campaigns."""

from benchmarks.server import campaigns, caverns
from tests.maps import files


def test_its_campaign_and_its_map_can_be_generated(db, monkeypatch):
    monkeypatch.setattr(caverns, "_picture", lambda: files.uvtt()["image"])
    campaigns._original.cache_clear()
    [group] = campaigns.generate(1)
    made = caverns.Caverns(group)
    made.wander(5)
    state = made._gm.campaign.maps.get()
    assert (len(state.layout["walls"]), state.pieces.count()) == (2000, 30)
