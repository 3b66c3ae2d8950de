"""Published worked examples, with the figures as their sources print them.

`faults` names the printed answers that are not right, each with its cause if it has a known one.
The faults are model-labelled.
"""

from typing import NamedTuple


class Case(NamedTuple):
    source: str
    rows: str
    options: dict
    printed: dict
    faults: dict


MATRICES = {
    "everitt-blood-correlation": Case(
        "Vehkalahti and Everitt, Multivariate Analysis for the Behavioral Sciences, ch. 13 (second-hand)",
        (
            "1.000 0.290 0.202 -0.055 -0.105 -0.252 -0.229 0.058; "
            "0.290 1.000 0.415 0.285 -0.376 -0.349 -0.164 -0.129; "
            "0.202 0.415 1.000 0.419 -0.521 -0.441 -0.145 -0.076; "
            "-0.055 0.285 0.419 1.000 -0.877 -0.076 0.023 -0.131; "
            "-0.105 -0.376 -0.521 -0.877 1.000 0.206 0.034 0.151; "
            "-0.252 -0.349 -0.441 -0.076 0.206 1.000 0.192 0.077; "
            "-0.229 -0.164 -0.145 0.023 0.034 0.192 1.000 0.423; "
            "0.058 -0.129 -0.076 -0.131 0.151 0.077 0.423 1.000"
        ),
        {},
        {
            "sdev": "1.67101, 1.23758, 1.11771, 0.882274, 0.788395, 0.699173, 0.660024, 0.319962",
            "proportions": "0.34903, 0.19145, 0.15616, 0.097301, 0.077696, 0.061105, 0.054454, 0.012797",
            "cumulative": "0.34903, 0.54049, 0.69665, 0.793948, 0.871644, 0.932749, 0.987203, 1.000000",
            "v1": "0.194, 0.400, 0.459, 0.430, -0.494, -0.319, -0.177, -0.171",
            "v2": "0.417, 0.154, ?, -0.472, 0.360, -0.320, -0.535, -0.245",
            "v3": "0.400, 0.168, 0.168, -0.171, ?, -0.277, 0.410, 0.709",
            "v4": "0.652, ?, -0.274, 0.169, -0.180, 0.633, -0.163, ?",
            "v5": "0.175, -0.848, 0.251, 0.118, -0.139, -0.162, -0.299, 0.198",
            "v6": "0.363, -0.230, -0.403, ?, -0.136, -0.384, 0.513, -0.469",
            "v7": "0.176, -0.110, 0.677, -0.237, 0.157, 0.377, 0.367, -0.376",
            "v8": "0.102, ?, ?, 0.678, 0.724, ?, ?, ?",
        },
        {},
    ),
    "exam-3x3-correlation": Case(
        "Public solutions to a practice exam",
        "1 0.8 0.3; 0.8 1 0.2; 0.3 0.2 1",
        {},
        {
            "eigenvalues": "1.934, 0.873, 0.193",
            "v1": "0.671, 0.651, 0.355",
            "v2": "-0.182, -0.320, 0.930",
            "proportions": "0.645, 0.291, 0.064",
            "cumulative": "0.645, 0.936, 1.000",
        },
        {},
    ),
    "jw-example-8-1": Case(
        "Johnson and Wichern, example 8.1 (second-hand)",
        "1 -2 0; -2 5 0; 0 0 2",
        {},
        {
            "eigenvalues": "5.83, 2.00, 0.17",
            "v1": "0.383, -0.924, 0",
            "v2": "0, 0, 1",
            "v3": "0.924, 0.383, 0",
            "proportions": "73%",
            "cumulative": "73%, 98%",
            "loadings1": "0.925, -0.998, ?",
        },
        {},
    ),
    "jw-example-8-2-correlation": Case(
        "Johnson and Wichern, example 8.2 (second-hand)",
        "1 4; 4 100",
        {"standardize": True},
        {
            "matrix": "1 0.4; 0.4 1",
            "eigenvalues": "1.4, 0.6",
            "v1": "0.707, 0.707",
            "v2": "-0.707, 0.707",
            "proportions": "70%",
        },
        {},
    ),
    "jw-example-8-2-covariance": Case(
        "Johnson and Wichern, example 8.2 (second-hand)",
        "1 4; 4 100",
        {},
        {"eigenvalues": "100.16, 0.84", "v1": "0.040, 0.999", "proportions": "99.2%"},
        {},
    ),
    "jw-exercise-8-1": Case(
        "Public solutions to Johnson and Wichern, exercise 8.1",
        "5 2; 2 2",
        {},
        {
            "eigenvalues": "6, 1",
            "v1": "0.894, 0.447",
            "v2": "0.447, -0.894",
            "proportions": "0.857",
        },
        {},
    ),
    "jw-exercise-8-3-repeated": Case(
        "A machine-written answer on a homework site to Johnson and Wichern, exercise 8.3",
        "2 0 0; 0 4 0; 0 0 4",
        {},
        {"eigenvalues": "2, 4, 4", "v1": "sqrt(2), 0, 0", "v2": "0, 2, 0", "v3": "0, 0, 2"},
        {"eigenvalues": "unsorted", "v1": "loadings", "v2": "loadings", "v3": "loadings"},
    ),
}
