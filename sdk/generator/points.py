"""Where the contract has points, and which fields hold their heights."""

from .contract import Contract, Field, Struct, reachable

# These are directions or offsets, so in 3D they are level.
DIRECTIONS = {"facing", "velocity", "normal", "directions", "x_step", "y_step", "outline"}
# navd refuses heights on a shape that is no floor, so those in `walkable` are a kind of their own.
SHAPE, FLOOR, FLOORS_FIELD = "Shape", "Floor", "walkable"


def is_points(field: Field) -> bool:
    return "Point" in field.type.names()


def height_fields(struct: Struct, field: Field) -> tuple[str, ...]:
    """That of each point, and then that of all of them, where the struct has both."""
    if field.height == "heights" and any(other.name == "height" for other in struct.fields):
        return ("heights", "height")
    return (field.height,) if field.height else ()


def requests_with_points(contract: Contract) -> set[str]:
    """The types that a client may send and that hold points, however deep."""
    return {name for name in contract.in_requests if "Point" in reachable(contract.parts.get(name, []), contract.parts)}
