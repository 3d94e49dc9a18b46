"""What an author sees when a table has changed."""

import pytest

from tests.pages.reader import BuiltPage

HTML = """<article><figure data-name="t"><table><tbody>
<tr><td>kitchen</td><td>−5</td></tr><tr><td>study</td><td>−2</td></tr>
</tbody></table></figure></article>"""


def test_tables_of_any_length_are_shown_side_by_side(tmp_path):
    (tmp_path / "index.html").write_text(HTML, encoding="utf-8")
    page = BuiltPage(tmp_path, "en", "")
    page.assert_table("t", "kitchen | −5 \n * | −2")
    with pytest.raises(pytest.fail.Exception) as failure:
        page.assert_table("t", "kitchen | −5 \n hallway | −4 \n study | −2")
    assert str(failure.value).splitlines()[1:] == [
        "expected         found",
        "kitchen | −5     kitchen | −5",
        "hallway | −4  ≠  study | −2",
        "study | −2    ≠  ",
    ]
