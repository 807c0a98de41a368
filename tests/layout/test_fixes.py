"""When WeasyPrint mends a fault of its own, a test here fails and names the fix that can go."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from dicepress.layout.weasy.patches import PATCHES


@pytest.fixture(scope="module")
def faults():
    """From another process, since a patch cannot be undone."""
    return json.loads(subprocess.check_output([sys.executable, Path(__file__).with_name("faults.py")]))


@pytest.mark.parametrize("fix", [name for name in PATCHES if name.startswith("fixes.")])
def test_a_fix_mends_a_fault_that_weasyprint_has(faults, fix):
    assert fix in faults, "give it a case in faults.py"
    unpatched, patched = faults[fix]
    assert unpatched, "WeasyPrint no longer has this fault, so delete the fix"
    assert not patched
