def report() -> None:
    """Not built yet."""
    raise SystemExit(2)
