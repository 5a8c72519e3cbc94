import { strToU8, zipSync } from 'fflate';
import { expect, test } from '../support/browser/easel';
import { openFolder } from '../support/browser/repository';
import { saveScreenshot } from '../support/browser/screenshot';

const STATS = `"""Summary statistics for tide readings."""


def mean(values):
    return sum(values) / len(values)


def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    return ordered[middle]


def spread(values):
    return max(values) - min(values)
`;

const TESTS = `from tides.stats import mean


def test_mean():
    assert mean([1, 2, 3]) == 2
`;

const edit = (path: string, ...pairs: string[][]) => ({
  name: 'edit_file',
  arguments: { path, edits: pairs.map(([old_text, new_text]) => ({ old_text, new_text })) },
});

test('All changes', async ({ easel, model, page }) => {
  await openFolder(
    page,
    zipSync({ 'tides/stats.py': strToU8(STATS), 'tests/test_stats.py': strToU8(TESTS) }),
  );
  const even = 'if len(ordered) % 2 == 0:\n        return mean(ordered[middle - 1 : middle + 1])\n    ';
  const toolCalls = [
    edit('tides/stats.py', ['return ordered', `${even}return ordered`]),
    edit(
      'tests/test_stats.py',
      ['import mean', 'import mean, median'],
      ['== 2\n', '== 2\n\n\ndef test_median():\n    assert median([1, 2, 3, 4]) == 2.5\n'],
    ),
  ];
  model.reply({ toolCalls }, 'The median of an even count is now the mean of the middle two.');
  await easel.ask('Mend the median.');
  await easel.replies.getByRole('button', { name: 'All changes' }).click();
  await expect(page.getByRole('img', { name: '7 lines added, 1 removed' })).toBeVisible();
  await expect(page.getByRole('insertion').last().locator('[style]').first()).toBeVisible();
  await expect(easel.button('Close notification')).toBeHidden();
  await saveScreenshot(page, 'changes');
});
