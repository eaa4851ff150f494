import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHROMIUM, launchBrowser } from '../support/browser.js';
import { crowded, night, stretch } from './night.js';

describe.skipIf(!CHROMIUM && !process.env.RALPH_TEST_ALL)('the HTML report, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(repo) {
    const path = join(repo.dir, 'out', 'report.html');
    (await repo.ralph(['report', '--out', path])).exits(0);
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const traffic = [];
    page.on('request', (request) => traffic.push(request.url()));
    page.on('console', (message) => traffic.push(message.text()));
    await page.goto(pathToFileURL(path).href);
    return { page, path, traffic };
  }

  test('tells the night, keeps text as text, and works by keyboard, narrow and dark', async () => {
    const { page, path, traffic } = await open(night());
    const texts = (selector) => page.locator(selector).allTextContents();
    expect(await texts('h1')).toEqual(['4 → 1 stalled']);
    expect(await texts('h2')).toEqual(['For your review', 'Next', 'Progress', 'Iterations']);
    expect(await texts('.groups summary b')).toEqual(['Changed result:', 'Suspicious change:', '1 assertion in']);
    expect((await texts('h3')).slice(0, 2)).toEqual(['New dependencies', '1 finding parked']);
    expect(await texts('.figures dd')).toEqual(['4', '3', '1', expect.stringMatching(/s$/), '6.0k', '$1.00']);
    expect((await texts('.tries'))[0]).toContain('<img src=x onerror=alert(1)>');
    expect((await texts('.added')).join()).toContain('</pre><img src=x onerror=alert(1)>');
    expect(await page.locator('img, script').count()).toBe(0);
    expect(traffic).toEqual([pathToFileURL(path).href]);

    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    const [why, code] = await Promise.all(
      ['.witness', '.marked'].map((part) => page.locator(`.groups [open] ${part}`).boundingBox()),
    );
    expect(await texts('.groups [open] .marked')).toEqual([expect.stringMatching(/^logic /)]);
    expect(why.x + why.width).toBeLessThan(code.x);
    expect(why.y + why.height).toBeLessThan(page.viewportSize().height);

    await page.getByLabel('all').focus();
    await page.keyboard.press('ArrowLeft');
    expect(await texts('#iterations .outcome:visible')).toEqual(['rejected']);

    await page.locator('.chart .mark.kept').first().click();
    await page.locator('#iterations .patch:visible').waitFor();
    expect(await page.locator('.chart .mark.rejected').count()).toBe(1);

    await page.setViewportSize({ width: 320, height: 700 });
    await page.getByLabel('all').check();
    await page.locator('details').evaluateAll((all) => all.map((each) => each.setAttribute('open', '')));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);

    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const colours = await page.locator('.outcome, .muted, .place, .added, .removed, .status').evaluateAll(coloursOf);
      expect(Math.min(...colours.map(contrast))).toBeGreaterThan(4.5);
      backgrounds.push(luminance(colours[0][1]));
    }
    expect(backgrounds.map(Math.round)).toEqual([1, 0]);
  });

  test('holds 1,000 iterations with their diffs, and lays out none until it is opened', async () => {
    const repo = night();
    stretch(repo, 1000);
    const { page, path } = await open(repo);
    expect(statSync(path).size).toBeLessThan(8_000_000);
    expect(await page.locator('#iterations .patch').count()).toBe(1000);
    expect(await page.locator('.chart .mark.rejected').count()).toBe(200);
    expect(await page.evaluate("[...document.querySelectorAll('.patch')].some((each) => each.checkVisibility())")).toBe(
      false,
    );
    await page.locator('#iterations summary').last().click();
    expect(await page.locator('#iteration-1000').innerText()).toContain('+const value0 = 999;');
  });

  test('stays under a megabyte with 2,000 places, and shows ten groups on its first screen', async () => {
    const { page, path } = await open(crowded());
    expect(statSync(path).size).toBeLessThan(1_000_000);
    await page.setViewportSize({ width: 1366, height: 768 });
    const shown = page.locator('.groups summary:visible');
    expect(await shown.count()).toBe(10);
    const last = await shown.last().boundingBox();
    expect(last.y + last.height).toBeLessThan(768);

    await page.setViewportSize({ width: 360, height: 740 });
    await page.locator('details').evaluateAll((all) => all.map((each) => each.setAttribute('open', '')));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    const text = await page.locator('#review').innerText();
    expect(new Set(text.match(/value\d+x\d+/g)).size).toBe(2000);
  });
});

/** Runs in the page. Each element's colour, and the one behind it. */
function coloursOf(elements) {
  const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
  const behind = (element) => {
    const { backgroundColor } = styleOf(element);
    return backgroundColor.startsWith('rgba') ? behind(element.parentElement) : backgroundColor;
  };
  return elements.map((element) => [styleOf(element).color, behind(element)]);
}

function contrast(colours) {
  const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

function luminance(colour) {
  const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
