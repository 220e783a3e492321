from characters.views import adjustments, creation, files, gear, improvements, losses, magic, play, sheet

app_name = "characters"
urlpatterns = [
    route
    for module in (sheet, creation, improvements, play, gear, magic, losses, adjustments, files)
    for route in module.routes
]
