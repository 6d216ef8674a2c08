def backtest() -> None:
    """Not built yet."""
    raise SystemExit(2)
