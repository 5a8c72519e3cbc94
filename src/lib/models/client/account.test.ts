import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { fetchBalance } from './index';

async function balanceAt(preset: string, body: object, status = 200) {
  const server = createServer((_, response) => response.writeHead(status).end(JSON.stringify(body)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return fetchBalance(
    { id: 'c', name: 'Test', preset, baseUrl, models: [] },
    'secret',
    new AbortController().signal,
  );
}

test('a key without a cap shows what it has spent, and one that is used up shows nothing left', async () => {
  const key = (limit_remaining: number | null) =>
    balanceAt('openrouter', { data: { limit_remaining, usage: 3 } });
  expect(await key(null)).toMatchObject({ label: 'Spent with this key', amount: 3 });
  expect(await key(0)).toMatchObject({ label: 'Left on this key', amount: 0 });
});

test('of several currencies, the one that holds money is shown', async () => {
  const balance_infos = [
    { currency: 'CNY', total_balance: '0.00' },
    { currency: 'USD', total_balance: '4.20' },
  ];
  expect(await balanceAt('deepseek', { balance_infos })).toMatchObject({ amount: 4.2, currency: 'USD' });
});

test('a refused key is an error, and other providers have no balance', async () => {
  await expect(balanceAt('deepseek', {}, 401)).rejects.toThrow('did not accept the API key');
  expect(await balanceAt('groq', {})).toBeUndefined();
});
