import pytest


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "own"
    settings.DATA_DIR.mkdir()
