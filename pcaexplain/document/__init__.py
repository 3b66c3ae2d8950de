"""Documents as data, free of any format."""
