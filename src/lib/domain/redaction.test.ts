import { describe, expect, test } from 'vitest';
import { secretsInAddress } from './address-secrets';
import { Redactor } from './redaction';

const KEY = 'sk-ant-api03-Qx7/Lm2+Vb9Tz4Kd8Rw1Yh6Nc3Fp5Gs0JuEo';
const redactor = new Redactor([{ value: KEY }, { value: 'lm-studio' }, { value: 'none' }]);

test.each([
  [`Use ${KEY} or ${KEY}.`, 'Use (key removed) or (key removed).'],
  [`Cut: ${KEY.slice(0, 25)}…`, 'Cut: (key removed)…'],
  [`…${KEY.slice(-22)} ends it`, '…(key removed) ends it'],
  [`?key=${encodeURIComponent(KEY)}&a=1`, '?key=(key removed)&a=1'],
  ['Keys start with sk-ant-api03-, and lm-studio takes none.', undefined],
])('%s', (text, redacted = text) => expect(redactor.text(text)).toBe(redacted));

test('a file keeps its length, in any encoding', () => {
  const text = `é = "${KEY}"\r\n`;
  expect(redactor.fileText(text)).toBe(`é = "${'(key removed)'.padEnd(KEY.length, '*')}"\r\n`);
  for (const encoding of ['latin1', 'utf16le'] as const) {
    const bytes = redactor.bytes(new Uint8Array(Buffer.from(text, encoding)));
    expect(Buffer.from(bytes).toString(encoding)).toBe(text.replace(KEY, '*'.repeat(KEY.length)));
  }
});

describe('an address', () => {
  const of = (address: string) => new Redactor(secretsInAddress(address));

  test.each([
    'https://[ann]:[pw]@wheels.test/simple/',
    'https://[a1b2c3d4e5f6g7h8]@wheels.test/',
    'https://mcp.test/mcp?transport=sse&api_key=[abc]&profile=[quiet-otter]',
    'https://mcp.test/mcp?[Zm9vYmFyYmF6]',
    'https://mcp.test/s/[3f2c8a10-77aa-4c1e-9d0b-5e6f7a8b9c0d]/mcp',
    'https://mcp.test/token/[opensesame]/mcp#access_token=[xyz]',
    'https://mcp.test/mcp#[correct-horse]',
    'https://generativelanguage.googleapis.com/v1beta/openai',
    'https://cdn.test/pyodide/v0.26.4/full/',
    '',
  ])('%s', (marked) => {
    const address = marked.replace(/[[\]]/g, '');
    expect(of(address).text(`At ${address} now`)).toBe(
      `At ${marked.replace(/\[.*?]/g, '(key removed)')} now`,
    );
  });

  test('has keys that are secret anywhere, and words that are secret only in it', () => {
    const found = of('https://llm.test/deployments/gpt-4o-mini-2024?token=open%20sesame&features=database');
    expect(found.text('gpt-4o-mini-2024 reads the database with open sesame')).toBe(
      'gpt-4o-mini-2024 reads the database with (key removed)',
    );
  });
});
