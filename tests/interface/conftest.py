import sys
from types import SimpleNamespace

import pytest

from steelyard.cli.main import main


@pytest.fixture
def steelyard(capsys, monkeypatch, tmp_path):
    """Run the command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["steelyard", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=printed.out, err=printed.err)

    return run
