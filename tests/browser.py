"""The demo's page in Chromium, driven as a person would drive it."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
PHONE, DESKTOP = (390, 844), (1280, 900)


class Tab:
    def __init__(self, page):
        self.page = page
        self.chat = page.locator("#channel-message-list")
        self.form = page.locator("#modal-root")

    async def settle(self):
        await self.page.wait_for_timeout(50)
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
        )

    async def become(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settle()

    async def go_to(self, channel):
        await self.page.locator("#demo-channels").get_by_text(channel).click()
        await self.settle()

    async def long_press(self, words, *picks):
        """Open the menu of the newest message with these words, and pick from it."""
        await self.chat.get_by_text(words).last.click(delay=700)
        for label in picks:
            await self.page.locator("#demo-menu").get_by_text(label).click()
        await self.settle()

    async def press(self, label):
        """Press the newest button with this label."""
        labelled = self.page.locator(".button-label").get_by_text(label, exact=True)
        await self.chat.get_by_role("button").filter(has=labelled).last.click()
        await self.settle()

    async def choose(self, label):
        """Pick from the newest menu."""
        await self.chat.get_by_role("combobox").last.click()
        await self.page.get_by_role("option", name=label).first.click()
        await self.settle()

    async def react(self, emoji):
        await self.chat.get_by_role("button", name=re.compile(emoji)).last.click()
        await self.settle()

    async def submit(self, **fields):
        """Fill in the open form's boxes, each named by the start of its label."""
        for label, text in fields.items():
            name = re.compile(f"^{label.replace('_', ' ')}", re.IGNORECASE)
            await self.form.get_by_role("textbox", name=name).fill(text)
        await self.form.get_by_role("button", name="Submit").click()
        await self.settle()

    async def slash(self, command, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        title = page.locator("strong").get_by_text(f"/{command}", exact=True)
        await page.get_by_role("option").filter(has=title).click()
        for name, value in options.items():
            box = page.locator(".command-row").get_by_label(re.compile(f"^{name}\\b"))
            if not await box.count():
                await page.locator(".command-ghost").click()
                await page.locator(f".command-suggestion[data-value='{name}']").click()
            await page.keyboard.type(value) if await box.count() == 0 else await box.first.fill(
                value
            )
            offered = page.locator(".command-popup").get_by_role("option", name=value)
            await page.wait_for_timeout(300)
            if await offered.count():
                await offered.first.click()
        await page.locator("#send-message").click()
        await self.settle()

    async def text(self):
        return await self.chat.inner_text()

    async def screenshot(self, path):
        """Picture the open form, or else the end of the chat."""
        await self.page.locator("#channel-timeline").evaluate("e => e.scrollTo(0, e.scrollHeight)")
        await self.page.locator("#preview-app").screenshot(path=path)


@asynccontextmanager
async def browse(url, size=PHONE, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        viewport = dict(zip(("width", "height"), size, strict=True))
        tab = Tab(await browser.new_page(viewport=viewport, device_scale_factor=scale))
        await tab.page.goto(url)
        await tab.settle()
        yield tab
        await browser.close()
