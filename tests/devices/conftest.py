import pytest

from tapwright.screen import Screen


@pytest.fixture
def show(browser, site):
    def open_page(html, **others):
        browser.launch(site({"/": html, **{f"/{name}": page for name, page in others.items()}}))
        return Screen.of(browser.tree())

    return open_page
