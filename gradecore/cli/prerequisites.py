def prerequisites() -> None:
    """Not built yet."""
    raise SystemExit(2)
