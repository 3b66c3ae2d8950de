"""The slots that a block or a skeleton gained after its first release.

A lecturer's stored override does not have them, so an override may leave them out.
"""

LATER_SLOTS = {
    "skeletons": {"closing_title", "language"},
    "bivariate.negative": {"correlation"},
    "bivariate.rows": {"entries"},
    "data.matrix": {"kind"},
    "eigenvectors.rows": {"entries"},
    "retention.average": {"cumulative"},
    "scores.error": {"error"},
    "scores.error_standardised": {"error"},
    "svd.factors": {"kind", "values"},
}
