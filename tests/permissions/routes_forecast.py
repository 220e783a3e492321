from tests.permissions.routes_monsters import encounter
from tests.permissions.walk import GM, Route

ROUTES = [Route("monsters:forecast", GM, encounter)]
