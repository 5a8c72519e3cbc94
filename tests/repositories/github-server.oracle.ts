/** The GitHub test server is a judge only if it refuses what GitHub's schemas and rules refuse. */
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../support/servers/github-server';
import { checkRequest, completeAnswer } from '../support/servers/github-server/openapi';

const REPO = '/repos/acme/app';

async function start() {
  const github = await startGitHub({ 'a.txt': 'a' }, { token: 'token', isPublic: true });
  const send = (method: string, path: string, body?: object, token = 'token') =>
    fetch(github.url + path, {
      method,
      body: JSON.stringify(body),
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
  return { github, send };
}

test.each([
  ['GET', `${REPO}/git/nothing`, undefined, 'GitHub has no GET'],
  ['PUT', `${REPO}/git/refs`, {}, 'GitHub has no PUT'],
  ['GET', `${REPO}/git/trees/main?recurse=1`, undefined, 'has no parameter recurse'],
  ['GET', `${REPO}/pulls?state=opened`, undefined, 'pulls/list state'],
  ['POST', `${REPO}/git/refs`, { ref: 'refs/heads/x' }, 'required property "sha"'],
  ['POST', `${REPO}/git/commits`, { message: 'm', tree: 't', parent: 'p' }, '#/parent'],
  ['POST', `${REPO}/git/trees`, { tree: [{ path: 'a', mode: '644', content: '' }] }, '#/tree/0/mode'],
  ['PATCH', `${REPO}/git/refs/heads/main`, { sha: 's', force: 'no' }, '#/force'],
  ['POST', '/graphql', { query: '{ repository(owner: "acme") { name } }' }, 'argument "name"'],
  [
    'POST',
    '/graphql',
    { query: '{ repository(owner: "acme", name: "app") { object { ... on Blob { body } } } }' },
    'Cannot query field "body"',
  ],
])('%s %s %j fails the test that sends it', async (method, path, body, violation) => {
  const { github, send } = await start();
  expect((await send(method, path, body)).status).toBe(400);
  expect(github.close).toThrow(violation);
});

test('its own answers are checked too', () => {
  const call = checkRequest('GET', `${REPO}/git/blobs/abc`, new URLSearchParams(), undefined);
  expect(completeAnswer(call, 200, { size: 3 })).toMatchObject({
    size: 3,
    encoding: expect.any(String) as string,
  });
  expect(() => completeAnswer(call, 200, { size: 'three' })).toThrow('#/size');
  expect(() => completeAnswer(call, 200, { text: 'abc' })).toThrow('#/text');
  expect(() => completeAnswer(call, 201, {})).toThrow('does not answer 201');
});

test('it refuses what GitHub refuses', async () => {
  const { github, send } = await start();
  onTestFinished(github.close);
  github.state.tokens.readOnly = {};
  const old = github.repository.git('rev-parse', 'main');
  github.repository.push({ 'b.txt': 'b' }, { branch: 'fix' });
  const pull = { head: 'fix', base: 'main', title: 'Add b' };
  const answers = [
    await send('POST', '/graphql', { query: '{ viewer { login } }' }, ''),
    await send('PATCH', `${REPO}/git/refs/heads/fix`, { sha: old }),
    await send('POST', `${REPO}/git/blobs`, { content: 'c' }, 'readOnly'),
    await send('POST', `${REPO}/pulls`, pull),
    await send('POST', `${REPO}/pulls`, pull),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 422, 403, 201, 422]);
});
