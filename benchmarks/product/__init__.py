"""Every feature, timed through the library, the command line and the dashboard."""
