"""The cache of machine code, through the classic engine, whose kernels compile soonest."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.cache import MOST_FOLDERS, UNUSED_SECONDS, prune

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
COMMAND = "-m cryptotui solve puzzles/hamlet.txt --engine classic --json"
NOTICE = Part.CLASSIC.notice + "\n"


def solve(cache, command=COMMAND, **options):
    """What a solve in a new process says on standard error. It must succeed."""
    done = subprocess.run(
        [sys.executable, *command.split()],
        env={**os.environ, "XDG_CACHE_HOME": str(cache)},
        capture_output=True,
        text=True,
        **options,
    )
    assert done.returncode == 0, done.stderr
    assert '"plaintext"' in done.stdout
    return done.stderr


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    assert solve(cache) == NOTICE
    return cache


def test_a_cache_with_an_empty_index_and_truncated_data_mends_itself(filled, tmp_path):
    cache = shutil.copytree(filled, tmp_path / "cache")
    (index,) = cache.rglob("*.swap_changes-*.nbi")
    (data,) = cache.rglob("*.metropolis-*.nbc")
    index.write_bytes(b"")
    data.write_bytes(data.read_bytes()[:1000])
    assert solve(cache) == NOTICE
    assert solve(cache) == ""


def test_a_full_disk_is_no_reason_to_fail(tmp_path):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    assert solve(tmp_path, preexec_fn=limit_files) == NOTICE


def test_workers_that_all_compile_say_so_once(tmp_path):
    command = "-m cryptotui solve - --lines --jobs 2 --engine classic --json"
    assert solve(tmp_path, command, input="GUR PNG FNG BA GUR ZNG\n" * 2) == NOTICE


def folders(parent, ages):
    made = [parent / f"{number:016x}" for number in range(len(ages))]
    for folder, age in zip(made, ages, strict=True):
        (folder / "kernels").mkdir(parents=True)
        os.utime(folder, (time.time() - age,) * 2)
    return made


def test_pruning_spares_another_version_in_use_and_whatever_is_not_ours(tmp_path):
    ours, other, _ = folders(tmp_path, [2 * UNUSED_SECONDS, UNUSED_SECONDS / 2, 2 * UNUSED_SECONDS])
    (tmp_path / "notes").mkdir()
    os.utime(tmp_path / "notes", (0, 0))
    prune(ours)
    assert set(tmp_path.iterdir()) == {ours, other, tmp_path / "notes"}


def test_pruning_keeps_only_the_last_few_used(tmp_path):
    made = folders(tmp_path, range(0, 800, 100))
    prune(made[0])
    assert sorted(tmp_path.iterdir()) == made[:MOST_FOLDERS]
