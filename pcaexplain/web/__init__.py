"""The web page: a thin front on the public functions and the HTML writer."""
