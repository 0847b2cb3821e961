import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_an_install_holds_every_file_and_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    junk = shutil.ignore_patterns("__pycache__", "*.egg-info")
    for folder in ("analysis", "data"):
        shutil.copytree(ROOT / folder, source / folder, ignore=junk)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    wanted = {
        Path(package, path.relative_to(source / folder))
        for package, folder in (("steelyard", "analysis/steelyard"), ("steelyard_data", "data"))
        for path in (source / folder).rglob("*.*")
    }
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], check=True, capture_output=True)
    assert [path for path in wanted if not (site / path).exists()] == []
    command = [sys.executable, "-m", "steelyard", "report", "weather-roll"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    assert (tmp_path / "weather-roll.pdf").read_bytes().startswith(b"%PDF")
