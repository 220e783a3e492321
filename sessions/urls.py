from sessions.views import planning, stash, wrap_up

app_name = "sessions"
urlpatterns = [*planning.routes, *wrap_up.routes, *stash.routes]
