from ninja import NinjaAPI

from league.api import errors, regulars, results, seasons, sheets, steps

api = NinjaAPI(
    title="hosnobe",
    version="1",
    description="Keeps a sheet's score by its table key, and reads what is published.",
    urls_namespace="api",
)
api.add_router("", sheets.router)
api.add_router("", steps.router)
api.add_router("", regulars.router)
api.add_router("", seasons.router)
api.add_router("", results.router)
errors.install(api)
