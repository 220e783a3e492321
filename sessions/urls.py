from sessions.schedule import views as planning
from sessions.stash import views as stash
from sessions.wrap_up import views as wrap_up

app_name = "sessions"
urlpatterns = [*planning.routes, *wrap_up.routes, *stash.routes]
