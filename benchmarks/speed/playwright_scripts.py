"""What a tester would have written. Each script fills every field, reads it back, saves, and expects the new row.

python -m benchmarks.speed.playwright_scripts SITE ADDRESS PROFILE TABLE
"""

import csv
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright


def fill(page: Page, label: str, text: str) -> None:
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    expect(field).to_have_value(text)


def contacts(page: Page, name: str, phone: str) -> None:
    page.get_by_role("link", name="New contact").click()
    fill(page, "Name", name)
    fill(page, "Phone", phone)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("listitem").filter(has_text=phone)).to_contain_text(name)


def django_admin(page: Page, name: str, phone: str) -> None:
    page.locator("#content").get_by_role("link", name="Add supplier").click()
    fill(page, "Name", name)
    fill(page, "Phone", phone)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row").filter(has_text=phone)).to_contain_text(name)


def buku(page: Page, title: str, address: str) -> None:
    page.get_by_role("link", name="Create", exact=True).click()
    fill(page, "URL", address)
    fill(page, "Title", title)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row").filter(has_text=title)).to_be_visible()


def main(site: str, address: str, profile: str, table: str) -> None:
    add = {"contacts": contacts, "django-admin": django_admin, "buku": buku}[site]
    _, *rows = csv.reader(Path(table).read_text("utf-8").splitlines())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium") or shutil.which("google-chrome"),
            viewport={"width": 412, "height": 915},
            device_scale_factor=2,
        )
        page = browser.pages[0]
        page.goto(address)
        for row in rows:
            add(page, *row)
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
