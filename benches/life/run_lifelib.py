"""Usage: run_lifelib.py PACKAGE_FOLDER PATTERN GENERATIONS. Prints the seconds that lifelib takes, and the population."""

import sys
import tempfile
import time

folder, pattern, generations = sys.argv[1:]
sys.path.insert(0, folder)
import lifelib  # noqa: E402

tree = lifelib.load_rules("b3s23").lifetree(memory=2000, n_layers=1)
with tempfile.TemporaryDirectory() as scratch:
    start = time.perf_counter()
    population = tree.load(pattern, tempfile=f"{scratch}/unpacked")[int(generations)].population
    print(time.perf_counter() - start, population)
