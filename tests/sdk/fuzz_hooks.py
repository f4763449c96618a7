"""Points most of what schemathesis makes up at a map and sessions that exist, and keeps it from removing them."""

import schemathesis

MAP, SESSION, SPARE_SESSION = "yard", "match", "spare"


@schemathesis.hook
def before_call(context, case, kwargs):
    id = case.path_parameters.get("id")
    if id is None:
        return
    if case.method in ("PUT", "DELETE"):
        if id in (MAP, SESSION, SPARE_SESSION):
            case.path_parameters["id"] = f"{id}-2"
    elif len(str(id)) <= 12:
        # A change of clock would have every later step refused.
        session = SPARE_SESSION if case.method == "PATCH" else SESSION
        case.path_parameters["id"] = MAP if case.path.startswith("/v1/maps") else session
        if "agent" in case.path_parameters and len(str(id)) <= 6:
            case.path_parameters["agent"] = "scout"
