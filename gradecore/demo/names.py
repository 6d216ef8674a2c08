"""Names for simulated students, which say that they are simulated."""

TREES = ("Alder", "Aspen", "Birch", "Cedar", "Elm", "Fern", "Hazel", "Holly", "Juniper", "Larch", "Maple", "Rowan")
BIRDS = ("Crane", "Dove", "Egret", "Finch", "Heron", "Ibis", "Kite", "Lark", "Plover", "Quail", "Swift", "Tern", "Wren")


def simulated_name(number: int) -> str:
    return f"Sim {TREES[number % len(TREES)]} {BIRDS[number % len(BIRDS)]}"
