from characters.adjustments import views as adjustments
from characters.advancement import point_views
from characters.advancement import views as improvements
from characters.creation import ready_views
from characters.creation import views as creation
from characters.files import views as files
from characters.gear import thing_views
from characters.gear import views as gear
from characters.losses import views as losses
from characters.magic import views as magic
from characters.sheet import views as sheet
from characters.vitals import views as vitals

app_name = "characters"
urlpatterns = [
    route
    for module in (
        sheet,
        creation,
        ready_views,
        improvements,
        point_views,
        vitals,
        gear,
        thing_views,
        magic,
        losses,
        adjustments,
        files,
    )
    for route in module.routes
]
