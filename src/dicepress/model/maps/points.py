"""A place on an author's own picture."""


def point_of(place: str) -> tuple[float, float] | None:
    """`12% 80%` as percentages across and down a picture."""
    parts = place.replace("%", "% ").replace(", ", " ").split()
    if len(parts) != 2 or not all(part.endswith("%") for part in parts):
        return None
    try:
        across, down = (float(part[:-1].replace(",", ".")) for part in parts)
    except ValueError:
        return None
    return across, down
