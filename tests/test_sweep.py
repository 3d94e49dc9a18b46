"""The sweep finds parameters and varies them."""

import ast

from tests.sweep.parameters import all_edits, constants, other_values, with_constant

SOURCE = '''"""α"""
ALPHA, STEPS = 0.3, (2, 4)
_MARGIN = 8
FIRST = STEPS[0]
REWARD: float = (
    -1.0
)
'''


def test_each_public_constant_with_a_number_gets_other_values():
    assert {name: other_values(name, node) for name, node in constants(SOURCE)} == {
        "ALPHA": ["0.01", "1.0"],
        "STEPS": ["(1, 4)", "(2, 1)", "(2,)"],
        "FIRST": [],
        "REWARD": ["-2.0", "-0.5", "1.0"],
    }


def test_an_edit_changes_one_constant_and_no_line_number():
    edited = with_constant(with_constant(SOURCE, "STEPS", "1, 8"), "REWARD", "5")
    values = {name: ast.unparse(node) for name, node in constants(edited)}
    assert values == {"ALPHA": "0.3", "STEPS": "(1, 8)", "FIRST": "STEPS[0]", "REWARD": "5"}
    assert edited.count("\n") == SOURCE.count("\n")


def test_every_listed_edit_is_python_for_a_constant_that_exists():
    assert all(ast.parse(f"({edit.value})", mode="eval") for edit in all_edits())
