def groups() -> None:
    """Not built yet."""
    raise SystemExit(2)
