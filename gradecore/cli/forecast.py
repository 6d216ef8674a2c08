def forecast() -> None:
    """Not built yet."""
    raise SystemExit(2)
