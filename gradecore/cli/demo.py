def demo() -> None:
    """Not built yet."""
    raise SystemExit(2)
