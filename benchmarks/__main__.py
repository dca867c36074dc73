"""Every benchmark. docs/measurements.md holds what they print."""

import subprocess
import sys

EVERY = """
startup screens guard translations translations.words reliability faults routines learning small_model
shopping speed speed.browser speed.android farm tables lists
outside.shop outside.cartridge_shop outside.wiki chores miniwob mutations
"""

for name in sys.argv[1:] or EVERY.split():
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
