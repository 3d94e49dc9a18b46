import pytest
from hypothesis import settings

from tests.commands import ROOT, SITE_URL, succeed

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.pages.reader", "tests.publish.course", "tests.stories")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The project's own site, built as a user would build it."""
    folder = tmp_path_factory.mktemp("site")
    succeed(ROOT, "build", "--out", folder, SITE_URL=SITE_URL)
    return folder


@pytest.fixture(params=["en", "es"])
def language(request):
    return request.param
