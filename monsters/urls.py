from django.urls import include, path

from monsters.views import bestiary, builder, conversions, encounters, forecast, house_rules

app_name = "monsters"
_IN_CAMPAIGN = [
    path("", bestiary.bestiary, name="bestiary"),
    path("new/", builder.build, name="new"),
    path("tally/", builder.tally, name="tally"),
    path("send/", bestiary.copy, name="send_all"),
    path("entries/<slug:ref>/", bestiary.monster, name="monster"),
    path("entries/<int:monster_id>/edit/", builder.build, name="edit"),
    path("entries/<slug:ref>/copy/", builder.build, name="copy"),
    path("entries/<slug:ref>/reveal/", bestiary.reveal, name="reveal"),
    path("entries/<slug:ref>/conceal/", bestiary.conceal, name="conceal"),
    path("entries/<slug:ref>/enlist/", encounters.enlist, name="enlist"),
    path("entries/<slug:ref>/npc/", encounters.create_npc, name="create_npc"),
    path("entries/<int:monster_id>/remove/", bestiary.remove, name="remove"),
    path("entries/<int:monster_id>/send/", bestiary.copy, name="send"),
    path("encounters/", encounters.encounters, name="encounters"),
    path("encounters/new/", encounters.create, name="create_encounter"),
    path("encounters/<int:encounter_id>/", encounters.encounter, name="encounter"),
    path("encounters/<int:encounter_id>/forecast/", forecast.forecast, name="forecast"),
    path("encounters/<int:encounter_id>/edit/", encounters.change, name="change_encounter"),
    path("encounters/<int:encounter_id>/remove/", encounters.remove, name="remove_encounter"),
    path("encounters/<int:encounter_id>/add/", encounters.add_monsters, name="add_monsters"),
    path("encounters/<int:encounter_id>/add-npc/", encounters.add_npc, name="add_npc"),
    path("encounters/<int:encounter_id>/take-out/", encounters.take_out, name="take_out"),
    path("individuals/<int:individual_id>/", encounters.individual, name="individual"),
    path("individuals/<int:individual_id>/edit/", encounters.change_individual, name="change_individual"),
    path("individuals/<int:individual_id>/remove/", encounters.remove_individual, name="remove_individual"),
    path("conversions/new/", conversions.convert, name="convert"),
    path("conversions/template.csv", conversions.template, name="template"),
    path("conversions/<int:conversion_id>/", conversions.preview, name="preview"),
    path("conversions/<int:conversion_id>/choose/", conversions.choose, name="choose"),
    path("conversions/<int:conversion_id>/discard/", conversions.discard, name="discard"),
    path("rules/paste/", house_rules.paste, name="paste_rule"),
    path("rules/effects/", house_rules.save, {"table": "effects"}, name="save_effects"),
    path("rules/feats/", house_rules.save, {"table": "feats"}, name="save_feats"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/monsters/", include(_IN_CAMPAIGN))]
