from sessions.views import planning, stash, wrap_up

app_name = "evenings"
urlpatterns = [*planning.routes, *wrap_up.routes, *stash.routes]
