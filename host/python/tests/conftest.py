import pytest
from hypothesis import settings

import skewless
from support import write_examples

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working directory with the manual's example files."""
    write_examples(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def mfcc():
    return skewless.Pipeline("mfcc")
