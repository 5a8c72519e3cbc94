import type { Page } from '@playwright/test';
import { consoleErrors, runSample } from '../../../../tests/support/browser/library-samples';
import { expect, test } from '../../../../tests/support/fixtures';

function hostsAskedBy(page: Page): Set<string> {
  const hosts = new Set<string>();
  page.on('request', (request) => /^http/.test(request.url()) && hosts.add(new URL(request.url()).host));
  return hosts;
}

test('every component of shadcn/ui renders and works', async ({ page }) => {
  const app = await runSample(page, 'controls.tsx');
  await page.getByRole('button', { name: 'Full screen' }).click();
  const button = (name: string) => app.getByRole('button', { name, exact: true });
  await expect(app.locator('.recharts-bar-rectangle path')).toHaveCount(6);
  await expect(app.locator('.recharts-bar-rectangle path').last()).toHaveCSS('fill', 'rgb(42, 157, 144)');
  await expect(app.getByText('In store')).toBeVisible();
  await expect(button('Save')).toHaveCSS('background-color', 'rgb(24, 24, 27)');
  await expect(button('Save').locator('svg')).toHaveCSS('width', '16px');

  for (const [role, name] of [
    ['checkbox', 'Agree'],
    ['radio', 'Phone'],
    ['radio', 'Left'],
  ] as const) {
    await app.getByRole(role, { name }).click();
    await expect(app.getByRole(role, { name })).toBeChecked();
  }
  await app.getByRole('slider', { name: 'Volume' }).press('ArrowRight');
  await expect(app.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '50');
  await app.getByRole('tab', { name: 'Table' }).press('ArrowRight');
  await expect(app.getByRole('tabpanel')).toHaveText('Three months');
  await app.getByRole('button', { name: /January 31/ }).press('ArrowDown');
  await expect(app.getByRole('button', { name: /February 7/ })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(app.getByText('Due Fri Feb 07 2025')).toBeVisible();

  await app.getByRole('combobox').press('Enter');
  await app.getByRole('option', { name: 'Pear' }).press('Enter');
  await expect(app.getByRole('combobox')).toHaveText('Pear');
  await button('More').press('Enter');
  await expect(app.getByRole('menuitem', { name: 'Mute' })).toBeFocused();

  await page.keyboard.press('Enter');
  await expect(app.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '0');

  for (const [name, text] of Object.entries({
    Edit: 'Edit profile',
    Delete: 'Sure?',
    Filters: 'All filters',
    Help: 'Ask anyone.',
  })) {
    await button(name).press('Enter');
    await expect(app.getByText(text)).toBeInViewport({ ratio: 1 });

    await page.keyboard.press('Escape');
    await expect(app.getByText(text)).toBeHidden();
    await expect(button(name)).toBeFocused();
  }
  for (const [name, text] of Object.entries({
    'Is it free?': 'Yes, always.',
    Details: 'The fine print',
    Save: 'All is stored.',
  })) {
    await button(name).press('Enter');
    await expect(app.getByText(text, { exact: true })).toBeVisible();
  }
  await button('Source').focus();
  await expect(app.getByRole('tooltip')).toHaveText('See the source');
  await app.getByRole('link', { name: 'Start' }).focus();
  await expect(app.getByText('Back to the start')).toBeVisible();
  await app.getByRole('switch', { name: 'Dark' }).click();
  await expect(button('Save')).toHaveCSS('background-color', 'rgb(250, 250, 250)');
  await expect(consoleErrors(page)).toHaveCount(0);
});

test('a form, a command list, a drawer and a toast work at a phone’s width', async ({ page }) => {
  const app = await runSample(page, 'order.tsx');
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.getByRole('button', { name: 'Phone width' }).click();
  await app.getByRole('combobox').fill('pear');
  await expect(app.getByRole('option')).toHaveText([/Pear/]);
  await page.keyboard.press('Enter');
  const email = app.getByLabel('Email');
  await email.press('Enter');
  await expect(email).toHaveAccessibleDescription('For the receipt. Enter an address.');
  await email.fill('shop@example.com');
  await app.getByRole('button', { name: 'Order' }).click();
  await expect(app.getByRole('listitem')).toHaveText(['Pear is on its way']);
  await app.getByRole('listitem').getByRole('button', { name: 'Close' }).click();
  await app.getByRole('button', { name: 'Terms' }).click();
  await expect(app.getByText('Pay on delivery.')).toBeInViewport({ ratio: 1 });
  await app.getByRole('button', { name: 'Agree' }).click();
  await expect(app.getByRole('dialog')).toBeHidden();
  await expect(consoleErrors(page)).toHaveCount(0);
});

test('a theme colour can be used and set in the older and the newer spelling', async ({ page }) => {
  const app = await runSample(page, 'colours.jsx');
  const teal = 'rgb(42, 157, 144)';
  await expect(app.getByTitle('Teal')).toHaveCount(7);
  for (const text of await app.getByTitle('Teal').all()) await expect(text).toHaveCSS('color', teal);
  await expect(app.getByText('Dark')).toHaveCSS('color', 'rgb(250, 250, 250)');
  await expect(app.locator('rect')).toHaveCSS('stroke', teal);
  await expect(app.locator('rect')).toHaveCSS('fill', /^color\(srgb 0\.16\d* 0\.61\d* 0\.56\d* \/ 0\.5\)/);
  await expect(app.getByRole('button')).toHaveCSS('background-color', 'rgb(255, 0, 0)');
  await app.getByRole('button').press('Enter');
  await expect(app.getByRole('button')).toHaveCSS('background-color', 'rgb(0, 0, 255)');
});

test('charts for Recharts 3 are drawn, and a part that is left out is named', async ({ page }) => {
  const app = await runSample(page, 'recharts-3.jsx');
  const charts = app.locator('.recharts-wrapper');
  await expect(charts.first()).toHaveCSS('height', '192px');
  await expect(charts.first().locator('.recharts-yAxis')).toContainText('3000000');
  await charts.first().hover({ position: { x: 350, y: 50 } });
  await expect(app.locator('.recharts-tooltip-label')).toHaveText('Feb');
  await expect(app.locator('.recharts-sector')).toHaveCount(2);
  await expect(app.locator('.recharts-bar-rectangle path')).toHaveCount(2);
  await expect(consoleErrors(page)).toHaveText([/does not draw <Months> inside a chart/]);
});

test('every library can be imported in the ways that models write', async ({ page }) => {
  const app = await runSample(page, 'modules.jsx');
  await expect(app.getByRole('listitem')).toHaveText([
    'default props',
    'Lodash 3 2 1',
    'a,b',
    'März',
    '5.08 cm',
    'true',
    '12 triangles, 2020',
    'Decay 0,2,1',
  ]);
  await expect(app.locator('svg.lucide:has(path)')).toHaveCount(6);
  await expect(app.locator('.recharts-sector')).toHaveCount(2);
  await expect(app.locator('#dots circle')).toHaveCount(3);
  await expect(app.getByRole('heading')).toHaveCSS('opacity', '0.5');

  await test.step('classes mean what they did in Tailwind 3, also those that a script makes', async () => {
    const paint = app.getByRole('button');
    await expect(paint).toHaveCSS('width', '137px');
    await expect(paint).toHaveCSS('flex-shrink', '0');
    await expect(paint).toHaveCSS('border-color', 'rgb(229, 231, 235)');
    await expect(paint).toHaveCSS('border-radius', '2px');
    await expect(paint).toHaveCSS('box-shadow', /0\.05\) 0px 1px 2px/);
    await paint.click();
    await expect(paint).toHaveCSS('background-color', 'color(srgb 0.101961 0.168627 0.235294)');
    const veil = app.getByTitle('Veil');
    await expect(veil).toHaveCSS('background-color', 'color(srgb 0 0 0 / 0.5)');
    await expect(veil).toHaveCSS('background-image', /^linear-gradient\(to right/);
    await expect(veil).toHaveCSS('animation-name', 'spin');
    const hero = app.getByTitle('Hero');
    await expect(hero).toHaveCSS('grid-template-columns', '76px 20px');
    await expect(hero).toHaveCSS('background-image', /^radial-gradient\(circle at (50% 0%|center top)/);
    await expect(hero).toHaveCSS('color', 'rgb(0, 128, 128)');
    await expect(app.getByText('Inline')).toHaveCSS('text-decoration-line', 'underline');
    await expect(app.getByLabel('Spaced')).toHaveCSS('margin-top', '12px');
    await expect(app.getByLabel('Spaced')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  });
  await expect(consoleErrors(page)).toHaveCount(0);
});

test('the usual CDN scripts are answered with no request and no question', async ({ page, site }) => {
  const hosts = hostsAskedBy(page);
  const app = await runSample(page, 'classic.html');
  await expect(app.getByRole('status')).toHaveText('r128 12 2 3 b');
  await app.getByRole('button', { name: 'Count 0' }).click();
  await expect(app.getByRole('button')).toHaveText('Count 1');
  await expect(app.locator('.recharts-line-curve')).toBeVisible();
  const heading = app.getByRole('heading');
  await expect(heading.locator('svg')).toHaveCSS('width', '20px');
  await expect(heading).toHaveCSS('color', 'rgb(18, 52, 86)');
  await expect(heading).toHaveCSS('font-family', 'Georgia, serif');
  await expect(heading).toHaveCSS('animation-name', 'wiggle');
  await expect(heading).toHaveCSS('text-decoration-line', 'underline');
  await expect(app.locator('body')).toHaveCSS('padding', '24px');
  await expect(app.getByText('Pill')).toHaveCSS('background-color', 'rgb(171, 205, 239)');
  await expect(app.getByText('Pill')).toHaveCSS('padding-left', '16px');
  await expect(app.getByText('Quoted')).toHaveCSS('font-style', 'italic');
  await expect(page.getByRole('button', { name: 'Allow network' })).toBeHidden();
  await expect(consoleErrors(page)).toHaveCount(0);
  expect([...hosts]).toEqual([new URL(site.url).host]);
});

test('three.js and its addons are answered through an import map', async ({ page, site }) => {
  const hosts = hostsAskedBy(page);
  const app = await runSample(page, 'import-map.html');
  await expect(app.getByRole('status')).toHaveText('12 triangles, straight');
  await app.locator('canvas').dragTo(app.locator('canvas'), { targetPosition: { x: 250, y: 150 } });
  await expect(app.getByRole('status')).toHaveText('12 triangles, turned');
  await expect(page.getByRole('button', { name: 'Allow network' })).toBeHidden();
  await expect(consoleErrors(page)).toHaveCount(0);
  expect([...hosts]).toEqual([new URL(site.url).host]);
});

test('Tailwind 4 from its CDN keeps its own meanings', async ({ page }) => {
  const app = await runSample(
    page,
    'four.html',
    `<script src="https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4"></script>
    <style type="text/tailwindcss">@import "tailwindcss"; @theme { --color-clay: #da373d; }</style>
    <h1 class="rounded-sm text-clay">Four</h1>`,
  );
  await expect(app.getByRole('heading')).toHaveCSS('color', 'rgb(218, 55, 61)');
  await expect(app.getByRole('heading')).toHaveCSS('border-radius', '4px');
});

test('React’s errors are in words', async ({ page, pageErrors }) => {
  await runSample(page, 'App.jsx', 'export default () => <p>{{ total: 1 }}</p>;');
  await expect(consoleErrors(page)).toContainText(
    'Objects are not valid as a React child (found: object with keys {total})',
  );
  pageErrors.length = 0;
});

test('a library that cannot be downloaded is named, and Settings lists those that are stored', async ({
  page,
  context,
}) => {
  await context.route('**/assets/d3.*', (route) => route.abort());
  const app = await runSample(
    page,
    'App.jsx',
    `import * as d3 from 'd3'; export default () => <p>{d3.sum([1, 2])}</p>;`,
  );
  await expect(
    page.getByText('The engine “D3” could not be downloaded: Easel’s server cannot be reached.'),
  ).toBeVisible();
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(app.getByRole('paragraph')).toHaveText('3');

  await page.goto('./#/settings/engines');
  const libraries = page.getByRole('list', { name: 'Libraries for apps' });
  await expect(page.getByText('3 of 15 stored')).toBeVisible();
  await expect(libraries).toBeHidden();
  await page.getByText('Show each library').click();
  await expect(libraries.getByRole('listitem').filter({ hasText: /Stored/ })).toHaveText([
    /React/,
    /Tailwind/,
    /D3/,
  ]);

  await page.getByRole('button', { name: 'Download libraries for apps' }).click();
  await expect(page.getByText('15 of 15 stored')).toBeVisible();
});
