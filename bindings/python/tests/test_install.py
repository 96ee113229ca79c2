import os
import subprocess
import sys
from pathlib import Path

import pytest
from boards import ROOT

# Where `make python` puts the wheel and the source distribution.
DISTRIBUTIONS = Path(sys.prefix).parent / "wheels"


@pytest.mark.parametrize(
    "kind",
    [
        "*-abi3-*.whl",
        pytest.param("*.tar.gz", marks=pytest.mark.long),
        pytest.param("git", marks=pytest.mark.long),
    ],
)
def test_a_fresh_environment_solves_a_board(kind, tmp_path):
    url = f"git+{ROOT.as_uri()}#subdirectory=bindings/python"
    [source] = [url] if kind == "git" else DISTRIBUTIONS.glob(kind)
    python = tmp_path / "bin/python"
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", source], cwd=tmp_path, check=True)
    program = "import xxgame; print(xxgame.solve('8 6 7/2 5 4/3 X 1').length)"
    environment = os.environ | {"XXGAME_TABLES": str(tmp_path / "tables")}
    assert (
        subprocess.check_output([python, "-c", program], cwd=tmp_path, env=environment) == b"31\n"
    )
