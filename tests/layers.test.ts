/** Runs the layer check on a small project of its own, which breaks each rule once. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const using = (path: string) => `import { value } from '${path}';\nexport const copy = value;`;
const VALUE = 'export const value = 1;';

const ALLOWED = {
  'src/lib/app.ts': using('./features/agent'),
  'src/lib/features/agent.ts': using('./notes/agent'),
  'src/lib/features/notes/agent.ts': using('$lib/agent/run'),
  'src/lib/features/notes/ui.ts': using('./components/card'),
  'src/lib/features/notes/components/card.ts': using('../agent'),
  'src/lib/agent/run.ts': VALUE,
  'tests/empty.ts': '',
};

const FORBIDDEN = {
  'src/lib/agent/inbox.ts': "import('$lib/features/notes/agent');",
  'src/lib/ui/shell/start.ts': using('$lib/features/agent'),
  'src/lib/features/notes/tool.ts': using('./components/card'),
  'src/lib/ui/shell/Card.svelte': `<script lang="ts">import type { Note } from '$lib/features/notes/agent';</script>`,
  // A folder that is in no layer could import any feature on the core's behalf.
  'src/lib/ui/shell/extra.ts': using('$lib/extras/value'),
  'src/lib/extras/value.ts': VALUE,
  // No two files form a cycle here, and one of the imports is only of a type.
  'src/lib/store/a/one.ts': using('../b/two'),
  'src/lib/store/a/two.ts': 'export type Two = 2;',
  'src/lib/store/b/one.ts': "import type { Two } from '../a/two';\nexport const two: Two = 2;",
  'src/lib/store/b/two.ts': VALUE,
  ...Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`src/lib/base/${at}.ts`, VALUE])),
};

test('the layer check names each broken rule, and nothing else', () => {
  const root = mkdtempSync(join(tmpdir(), 'easel-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ ...ALLOWED, ...FORBIDDEN })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const { status, stdout } = spawnSync('node', [resolve('scripts/check-layers.js')], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(stdout).toMatchInlineSnapshot(`
    "every-folder-is-in-a-layer: src/lib/ui/shell/extra.ts → src/lib/extras/value.ts
    imports-point-down: src/lib/agent/inbox.ts → src/lib/features/notes/agent.ts
    logic-knows-no-interface: src/lib/features/notes/tool.ts → src/lib/features/notes/components/card.ts
    only-app-ts-imports-the-agent-list: src/lib/ui/shell/start.ts → src/lib/features/agent.ts
    imports-point-down: src/lib/ui/shell/Card.svelte → src/lib/features/notes/agent.ts
    These imports form a cycle between folders:
      src/lib/agent/inbox.ts → src/lib/features/notes/agent.ts
      src/lib/features/notes/agent.ts → src/lib/agent/run.ts
    These imports form a cycle between folders:
      src/lib/store/a/one.ts → src/lib/store/b/two.ts
      src/lib/store/b/one.ts → src/lib/store/a/two.ts
    src/lib/base has 30 files. Give it subfolders, of at most 29 each.
    "
  `);
  expect(status).toBe(1);
});
