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

test.each([
  ['ollama-local', 'Open http://ollama-local:11434 now'],
  ['not-needed', 'Mark it not-needed'],
  ['llama.cpp', 'Build llama.cpp first'],
  ['minioadmin', 'MINIO_ROOT_USER=minioadmin'],
])('the stand-in %s is no secret', (value, text) => expect(new Redactor([{ value }]).text(text)).toBe(text));

test.each([
  ['key!@#$%^&*(', 'My key!'],
  [`sk-${'1'.repeat(48)}`, `mask = 0b${'1'.repeat(32)}`],
  ['sk-1234567890abcdef', 'digits = "1234567890abcdef"'],
  ['kitchen-assistant-purple-walrus', 'My kitchen-assistant is a purple-walrus'],
  [`sk-Qx7Lm2Vb9Tz4${'0'.repeat(20)}`, `zero = "${'0'.repeat(40)}"`],
])('%s is not known by a half that ordinary text has too', (value, text) =>
  expect(new Redactor([{ value }]).text(`${text}, ${value}`)).toBe(`${text}, (key removed)`),
);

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
    'https://mcp.test/mcp?transport=sse&api_key=[abc]&profile=[quiet-otter-Xk2f9Q]',
    'https://mcp.test/mcp?apiKey=[abc]&authtoken=[def]&sig=[ghi]&t=[qwhfkzmxpt]&id=[3f2c-8a10-77aa]',
    'https://mcp.test/mcp?[Zm9vYmFyYmF6]',
    'https://mcp.test/s/[3f2c8a10-77aa-4c1e-9d0b-5e6f7a8b9c0d]/mcp',
    'https://mcp.test/token/[opensesame]/mcp#access_token=[xyz]',
    'https://mcp.test/mcp#[correct-horse]',
    'https://generativelanguage.googleapis.com/v1beta/openai',
    'https://cdn.test/pyodide/v0.26.4/full/',
    'https://llm.test/openai/deployments/gpt-4o-mini-2024/',
    'https://mcp.test/@tools/server-sequential-thinking/mcp?transport=streamable-http&features=database,docs',
    'https://mcp.test/mcp?api-version=2025-01-01&author=ann&design=flat&max_tokens=4096&auth=required',
    '',
  ])('%s', (marked) => {
    const address = marked.replace(/[[\]]/g, '');
    expect(of(address).text(`At ${address} now`)).toBe(
      `At ${marked.replace(/\[.*?]/g, '(key removed)')} now`,
    );
  });

  test('has keys that are secret anywhere, and words that are secret only in it', () => {
    const found = of('https://llm.test/mcp?token=open%20sesame#database');
    expect(found.text('It reads the database with open sesame')).toBe(
      'It reads the database with (key removed)',
    );
  });
});
