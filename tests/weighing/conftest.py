import pytest

from steelyard.studies.weighing import weighing


@pytest.fixture(autouse=True, scope="module")
def no_dice_counted():
    """Counting them compiles another kernel for each game. The test of that count turns it on again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weighing, "FEWEST_TRIALS", 10**6)
        yield
