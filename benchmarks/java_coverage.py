"""How many lines of the driver's and the companion's Java the tests on the test phone ran, by JaCoCo.

Run `pytest -m android` first. It fails below the floor.
"""

import csv
import subprocess
import sys

from benchmarks.android_phone import BUILT, SCRIPTS

FLOOR = 0.85
RECORDS = BUILT / "coverage"


def main() -> None:
    android = SCRIPTS.parent
    own = {source.stem for part in ("core", "shared", "driver", "app") for source in (android / part).rglob("*.java")}
    jacoco = ["java", "-jar", android.parent / ".cache" / "phone" / "jars" / "jacoco-cli.jar", "report", "--quiet"]
    table = BUILT / "coverage.csv"
    subprocess.run(
        [*jacoco, *RECORDS.glob("*.exec"), "--classfiles", BUILT / "classes.jar", "--csv", table], check=True
    )
    rows = [
        row
        for row in csv.DictReader(table.read_text().splitlines())
        if row["CLASS"].partition(".")[0] in own and not row["PACKAGE"].startswith("dev.tapwright.phone")
    ]
    covered, missed = (sum(int(row[column]) for row in rows) for column in ("LINE_COVERED", "LINE_MISSED"))
    print(f"The tests ran {covered} of {covered + missed} lines of Java: {covered / (covered + missed):.1%}.")
    if covered < FLOOR * (covered + missed):
        sys.exit(f"That is under the floor of {FLOOR:.0%}. {table} has each class.")


if __name__ == "__main__":
    main()
