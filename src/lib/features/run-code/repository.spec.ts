import { expect } from '../../../../tests/support/browser/easel';
import { openRepository } from '../../../../tests/support/browser/repository';
import { callTools, runBash, servePytest, test } from '../../../../tests/support/browser/scripts';
import { startGitHub } from '../../../../tests/support/servers/github-server';

test.describe.configure({ timeout: 180_000 });

const FILES = {
  'pyproject.toml': '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
  'src/shop/__init__.py': 'from .sizes import size_of\n',
  'src/shop/sizes.py': 'def size_of(data):\n    return len(data)\n',
  'tests/conftest.py': `import pathlib, pytest

@pytest.fixture
def logo():
    return (pathlib.Path(__file__).parent / "logo.png").read_bytes()
`,
  'tests/test_sizes.py': 'from shop import size_of\n\ndef test_logo(logo):\n    assert size_of(logo) == 4\n',
  'tests/logo.png': Uint8Array.of(137, 0, 1, 2),
  'icon.png': Uint8Array.of(137, 0, 3),
  'unused.png': Uint8Array.of(137, 0),
  'test.sh': { content: '#!/bin/sh\npytest -q\n', mode: '100755' },
};

test("a repository's tests run, and its binary files are downloaded only as they are read", async ({
  easel,
  model,
  page,
  listener,
}) => {
  await servePytest(easel, listener);
  const github = await startGitHub(FILES, { token: 'secret' });
  await page.goto('./#/settings/github');
  await page.getByLabel('API address').fill(github.url);
  await easel.button('Save').click();
  await expect(page.getByText(/^Saved, with/)).toBeVisible();
  await openRepository(page, 'acme/app', { token: 'secret' });
  const run = (code: string) => callTools(easel, model, runBash(code));
  const opened = github.requests.length;

  const tested = await run('./test.sh; cd tests; pytest -q');
  expect(tested.match(/1 passed/g)).toHaveLength(2);
  expect(tested).not.toContain('Files:');
  expect(
    await run(`node -e 'console.log("Icon"); console.log(require("fs").readFileSync("icon.png"))'`),
  ).toBe('Exited with status 0.\nIcon\n<Buffer 89 00 03>');
  expect(github.requests.length - opened).toBe(2);

  expect(await run('rm unused.png; git status --short')).toContain(
    ' D unused.png\nFiles: unused.png (deleted)',
  );
  github.close();
});
