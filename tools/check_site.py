"""Open the built website with no network, and try its pages, maths and search.

uv run python -m tools.check_site
"""

from pathlib import Path

from playwright.sync_api import expect

from tools.browser import chromium, new_window

SITE = Path(__file__).parents[1] / "build" / "site"


def main() -> None:
    with chromium() as browser:
        page, failed = new_window(browser, offline=True).new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        for file in [SITE / "index.html", *SITE.glob("[dn]*/*.html")]:
            page.goto(file.as_uri(), wait_until="networkidle")
            expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
            for image in page.locator("article img").all():
                assert len((image.get_attribute("alt") or "").split()) >= 8, file.name
        page.goto((SITE / "notebooks" / "04_no_mans_land.html").as_uri())
        expect(page.locator("mjx-mfrac, [data-mml-node=mfrac]").first).to_be_visible()
        page.goto(f"{(SITE / 'search.html').as_uri()}?q=doughnut")
        expect(page.locator("#search-results")).to_contain_text("Why does SMOTE draw")
    assert not failed, f"The site needs what it does not hold: {failed}"
    print("The site works offline.")


if __name__ == "__main__":
    main()
