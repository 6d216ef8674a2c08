"""Reports and pictures, typeset by Typst from the same results and chart descriptions as the screen."""
