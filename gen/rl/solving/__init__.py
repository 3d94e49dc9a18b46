"""The numerics behind `exact` and `dynamic_programming`: rounding, ties and when to stop."""
