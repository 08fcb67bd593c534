from ninja import NinjaAPI

from league.api import errors, seasons, sheets

api = NinjaAPI(title="hosnobe", version="1", urls_namespace="api")
api.add_router("", sheets.router)
api.add_router("", seasons.router)
errors.install(api)
