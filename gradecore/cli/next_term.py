def next_term() -> None:
    """Not built yet."""
    raise SystemExit(2)
