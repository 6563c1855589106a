import os
from collections.abc import Iterator

import pytest


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """One cache for all the tests and for the program, and not the user's."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("SETASIDE_")]:
            patch.delenv(name)
        patch.setenv("SETASIDE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
