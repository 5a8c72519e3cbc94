import { expect, test } from 'vitest';
import { allowlistQuery, contentPolicy, fitToQuery, NO_NETWORK, webAddress } from './policy';

const patternsOf = (addresses: string[]) =>
  new URLSearchParams(allowlistQuery({ hosts: [], addresses })).getAll('allow');

test.each([
  '*',
  '*.test',
  'a.test;frame-src',
  'a.test b.test',
  "a.test'",
  'a.test,b',
  'a.test:*',
  '[::1]',
  '(.*)',
  '',
])('the host %j opens nothing', (host) => {
  const network = { hosts: [host], addresses: [`https://${host}`] };
  expect(contentPolicy(network)).toBe(contentPolicy(NO_NETWORK));
  expect(allowlistQuery(network)).toBe('');
});

test('an address adds no directive to a policy and no wildcard to a pattern, and is closed to fetch', () => {
  const addresses = ["https://a.test/x;frame-src *,'y'/:name?q=*"];
  const directives = contentPolicy({ hosts: [], addresses }).split(';');
  expect(directives).toHaveLength(contentPolicy(NO_NETWORK).split(';').length);
  expect(directives[0]).toBe('default-src blob: data: https://a.test/x%3bframe-src%20%2a%2c%27y%27/%3aname');
  expect(directives).toContain(' connect-src blob: data:');
  expect(patternsOf(addresses)).toEqual([String.raw`https://\:@a.test/x;frame-src%20\*,'y'/\:name\?q=\*`]);
});

test('a WebSocket has no exact form, since anything can be sent through it', () => {
  expect(patternsOf(['wss://a.test/chat'])).toEqual([]);
});

test('addresses that a server would refuse to take in one query are left out', () => {
  const addresses = Array.from({ length: 500 }, (_, index) => `https://a.test/tiles/${index}.png`);
  const network = fitToQuery({ hosts: ['b.test'], addresses });
  expect(network.addresses.length).toBeGreaterThan(100);
  expect(allowlistQuery(network).length).toBeLessThanOrEqual(12_000);
});

test('an address is known by what a request would name', () => {
  expect(webAddress('//user:word@Bücher.test:443/a?b#c')?.href).toBe('https://xn--bcher-kva.test/a?b');
  expect(['inline', 'data:,', 'a.png'].map(webAddress)).toEqual([undefined, undefined, undefined]);
});
