import { saveScreenshot } from '../support/browser/screenshot';
import { expect, test } from '../support/fixtures';
import { zipOf } from '../support/samples/zip';

const SKILL = `---
name: release-notes
description: Drafts release notes from a list of commits. Use it when asked what changed in a version.
---

1. Run scripts/group.py on the list, to sort the commits by kind.
2. Leave out what users cannot notice.
3. Write the notes in the canvas, as references/style.md describes.
`;

test('a skill before it is installed', async ({ page }) => {
  const zip = await zipOf({
    'release-notes/SKILL.md': SKILL,
    'release-notes/references/style.md': 'Lead with what the user can now do.\n',
    'release-notes/scripts/group.py': 'import sys\n\nprint(*sorted(sys.stdin), sep="")\n',
  });
  await page.setViewportSize({ width: 1000, height: 560 });
  await page.goto('./#/settings/plugins');
  await page.getByRole('button', { name: 'Add a skill' }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'or zip' }).click();
  await (
    await choosing
  ).setFiles({ name: 'skill.zip', mimeType: 'application/zip', buffer: Buffer.from(zip) });
  await expect(page.getByRole('dialog')).toContainText('Leave out');
  await saveScreenshot(page, 'skill-install');
});
