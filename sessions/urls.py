from sessions.views import chat, gm, magic, play
from table import views as table

app_name = "sessions"
urlpatterns = [route for module in (table, chat, play, magic, gm) for route in module.routes]
