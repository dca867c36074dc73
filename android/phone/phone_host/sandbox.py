"""The command that runs the phone's JVM, with no network and none of the user's files."""

import hashlib
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from phone_host import BUILT, ROOT

SOCKET = "console"
_CACHE = ROOT / ".cache" / "phone"
_JARS = _CACHE / "jars"
_SCREEN = "en-rUS-w360dp-h780dp-port-notnight-xhdpi"
_OPENED = "java.lang java.lang.reflect java.io java.net java.nio java.security java.text java.util jdk.internal.access"
_OLD_PACKAGE_HEADER_BYTES = 284
_REAL = "useRealAni useRealSpinnerSelection useRealCountDownTimer"


def command(apk: Path, storage: Path, sockets: Path) -> list[str]:
    """`storage` and `sockets` are all that the phone can write to."""
    classes = _converted(apk)
    _configure(apk, storage / "config")
    (storage / "tmp").mkdir()
    java_home = Path(shutil.which("javac") or "").resolve().parents[1]
    return [
        *_confinement(readable=[java_home, _JARS, BUILT / "classes.jar", BUILT / "companion.apk", classes, apk]),
        *("--bind", str(storage), str(storage), "--bind", str(sockets), "/run/phone"),
        str(java_home / "bin" / "java"),
        *_java_options(storage),
        # The framework comes last, since it has a folder of fonts too.
        *("-cp", f"{BUILT}/classes.jar:{storage}/config:{_JARS}/lib/*:{classes}:{_JARS}/android/*"),
        "dev.tapwright.phone.Main",
    ]


def _confinement(readable: list[Path]) -> list[str]:
    system = [*map(Path, ("/usr", "/lib", "/lib64", "/etc/fonts", "/etc/localtime")), *Path("/etc").glob("java*")]
    return [
        *("bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv"),
        *("--setenv", "LANG", "C.UTF-8", "--proc", "/proc", "--dev", "/dev", "--chdir", "/"),
        *(word for path in (*system, *readable) for word in ("--ro-bind-try", str(path), str(path))),
    ]


def _java_options(storage: Path) -> list[str]:
    options = [
        "-Xmx3g",
        "-Xss8m",  # converted code has larger frames, and Compose nests deeply
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",  # the second compiler would take a core from the product
        "-XX:ReservedCodeCacheSize=240m",  # with one compiler it is 48 MB, and an app crashes when that is full
        # Code that has been through dex does not pass the JVM's verifier.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        *(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in _OPENED.split()),
        "--add-opens=java.desktop/java.awt.font=ALL-UNNAMED",
        "--enable-native-access=ALL-UNNAMED",
        "-Djava.awt.headless=true",
        f"-Djava.io.tmpdir={storage}/tmp",
        f"-Dphone.socket=/run/phone/{SOCKET}",
        f"-Dphone.companion={BUILT}/companion.apk",
        "-Drobolectric.offline=true",
        f"-Drobolectric.dependency.dir={_JARS}/instrumented",
        f"-Drobolectric.logging={storage}/logcat.txt",
        *(f"-Drobolectric.{name}=true" for name in _REAL.split()),
    ]
    if os.environ.get("COVERAGE"):
        settings = f"destfile={storage}/jacoco.exec,includes=dev.tapwright.*,inclnolocationclasses=true"
        options.append(f"-javaagent:{_JARS}/jacoco-agent.jar={settings}")
    return options


def _converted(apk: Path) -> Path:
    """Gives the app's code as JVM classes. That takes up to a few minutes, once."""
    mending = (ROOT / "android" / "phone" / "tools" / "Mend.java").read_bytes()  # a new mend needs a new conversion
    classes = _CACHE / "apps" / f"{hashlib.sha256(apk.read_bytes() + mending).hexdigest()[:16]}.jar"
    if not classes.exists():
        print(f"Converting the code of {apk.name}.", flush=True)
        classes.parent.mkdir(exist_ok=True)
        subprocess.run([ROOT / "android" / "phone" / "convert", apk, classes], check=True)
    return classes


def badging(apk: Path) -> dict[str, str]:
    """Reads the app's package and its versions of the SDK. The result is empty if the file is no APK."""
    said = subprocess.run(["aapt2", "dump", "badging", apk], capture_output=True, text=True, errors="replace").stdout
    pattern = r"^(?:min)?(package|[sS]dkVersion|targetSdkVersion):(?: name=)?'([\w.]+)'"
    return {name.lower(): value for name, value in re.findall(pattern, said, re.MULTILINE)}


def _with_current_table(apk: Path, folder: Path) -> Path:
    """Robolectric misreads the shorter package header of tools older than Android 5, so aapt2 writes those anew."""
    with zipfile.ZipFile(apk) as archive:
        table = archive.read("resources.arsc") if "resources.arsc" in archive.namelist() else b""
    # The package follows the table's header of 12 bytes and its pool of strings.
    package = 12 + int.from_bytes(table[16:20], "little")
    if int.from_bytes(table[package + 2 : package + 4], "little") != _OLD_PACKAGE_HEADER_BYTES:
        return apk
    subprocess.run(["aapt2", "convert", "--output-format", "binary", "-o", folder / "app.apk", apk], check=True)
    return folder / "app.apk"


def _configure(apk: Path, folder: Path) -> None:
    """Robolectric reads the real manifest from the APK, but the target SDK only from a text one."""
    facts = badging(apk)
    least = facts.get("sdkversion", "1")
    (folder / "com/android/tools").mkdir(parents=True)
    (folder / "manifest.xml").write_text(
        f'<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="{facts["package"]}">'
        f'<uses-sdk android:minSdkVersion="{least}" android:targetSdkVersion="{facts.get("targetsdkversion", least)}"/>'
        "<application/></manifest>"
    )
    (folder / "com/android/tools/test_config.properties").write_text(
        f"android_resource_apk={_with_current_table(apk, folder)}\n"
        f"android_merged_manifest={folder}/manifest.xml\n"
        f"android_custom_package={facts['package']}\n"
    )
    (folder / "robolectric.properties").write_text(f"sdk=35\nqualifiers={os.environ.get('SCREEN', _SCREEN)}\n")
