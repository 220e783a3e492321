from sessions.views import gm, magic, play, table

app_name = "sessions"
urlpatterns = [route for module in (table, play, magic, gm) for route in module.routes]
