import { expect } from '../../../../tests/support/browser/easel';
import { openFolder, openRepository } from '../../../../tests/support/browser/repository';
import { callTools, runBash, servePytest, test } from '../../../../tests/support/browser/scripts';
import { zipOf } from '../../../../tests/support/samples/zip';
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
  'checks/test_waits.py': `import asyncio, unittest

class Waits(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.n = await asyncio.sleep(0.01, 1)

    async def test_passes(self):
        self.assertEqual(await asyncio.sleep(0, self.n), 1)

    async def test_fails(self):
        self.assertEqual(await asyncio.sleep(0, self.n), 2)
`,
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
  expect(await run('cd checks; python3 -m unittest')).toMatch(/1 != 2.*Ran 2 tests.*FAILED \(failures=1\)/s);
  expect(
    await run(`node -e 'console.log("Icon"); console.log(require("fs").readFileSync("icon.png"))'`),
  ).toBe('Exited with status 0.\nIcon\n<Buffer 89 00 03>');
  expect(github.requests.length - opened).toBe(2);

  expect(await run('rm unused.png; git status --short')).toContain(
    ' D unused.png\nFiles: unused.png (deleted)',
  );
  github.close();
});

test('in a large workspace, Python and Node read only what they open, and can open anything', async ({
  easel,
  model,
  page,
}) => {
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      if (this.name === 'blobs') window.blobReads = (window.blobReads ?? 0) + 1;
      return get.call(this, key);
    };
  });
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`data/${n}`, `n${n}`]));
  await openFolder(page, await zipOf({ ...files, 'shop.py': 'price = 3', 'shop.js': 'exports.price = 3' }));
  const python = (code: string) => `python3 - <<'END'\n${code}\nEND`;
  /** The reload drops what earlier runs have loaded. */
  async function runAfresh(code: string) {
    await easel.saved();
    await page.reload();
    const told = await callTools(easel, model, runBash(code));
    return { told, reads: await page.evaluate(() => window.blobReads) };
  }

  const few = await runAfresh(`${python(`import shop, sqlite3
print(shop.price, open("data/7").read())`)}
node -p 'require("./shop.js").price + " " + require("fs").readFileSync("data/400")'`);
  expect(few.told).toBe('Exited with status 0.\n3 n7\n3 n400');
  expect(few.reads).toBeLessThan(50);

  const all = await runAfresh(
    python(`import glob, sqlite3
print(len({open(path).read() for path in glob.glob("data/*")}))
with sqlite3.connect("b.db") as db: db.execute("create table t as select 5")`),
  );
  expect(all.told).toContain('Exited with status 0.\n600');

  const unseen = {
    '(5,)': python(`import sqlite3
db = sqlite3.connect(":memory:"); db.execute("attach 'b.db' as b"); print(db.execute("select * from t").fetchone())`),
    "b'n8'": python(`import os
print(os.read(os.open("8", os.O_RDONLY, dir_fd=os.open("/workspace/data", os.O_RDONLY)), 9))`),
    n6: python(`from js import Array
print(Array.of("data/6").map(lambda path, *_: open(path).read())[0])`),
    n9: `node -p 'require("fs").readFileSync("data/" + 3 * 3, "utf8")'`,
  };
  for (const [printed, code] of Object.entries(unseen))
    expect((await runAfresh(code)).told).toBe(`Exited with status 0.\n${printed}`);
});
