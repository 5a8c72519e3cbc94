/**
 * Plants a marker in every kind of private data, uses the app, and looks for the markers in all that leaves the device.
 * A row names every place where its marker belongs. It must be in each of those, and in no other.
 */
import { expect, test, vi } from 'vitest';
import { addThread } from '$lib/features/comments/threads';
import { Grants } from '$lib/features/mcp/grants';
import { deleteConversations } from '$lib/store/conversations/delete';
import { commandHistory } from '$lib/store/device/command-history';
import { giveConsent } from '$lib/store/device/consents';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { recoveryCode } from '$lib/sync/vault/secret';
import { hostFor, saveGiteaServer, saveGitHubAccess } from '$lib/workspace/checkout/host-access';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { prune } from '$lib/workspace/files/prune';
import { clearPageStorage } from '$lib/workspace/preview/site-storage';
import { findMarkers, type Row } from './support/markers/find';
import { BACKUPS, EXPORTS, TRANSCRIPTS } from './support/markers/places';
import type { World } from './support/markers/world';
import { storeInPage } from './support/page-storage';
import { SECRET } from './support/replicas';

/** Where anything is that the user keeps. */
const KEPT = ['device', 'bucket', ...BACKUPS] as const;
/** Where anything is that shows in the chat, which runs on the hosted provider. */
const SHOWN = [...KEPT, 'hosted provider', ...EXPORTS, ...TRANSCRIPTS, 'raw log', 'unsaved work'] as const;

/** Writes a file with a comment. The agent is not told of one that is resolved. */
async function comment({ chat, write, idOf }: World, path: string, text: string, resolved = false) {
  await write(path, 'Nothing private');
  await addThread(chat.workspace, idOf(path), { from: 0, to: 7, resolved }, { text });
}

/** Writes a page that has the text in its `localStorage`, as a key and as a value. */
async function pageData({ chat, write, idOf }: World, path: string, text: string) {
  await write(path, 'Nothing private');
  storeInPage(chat.workspace, idOf(path), { [text]: text });
}

/** Each of these is also quoted in a message, a title and files, before the backups and exports are made. */
const SECRETS: Record<string, Row> = {
  'an API key': {
    plant: ({ app, hosted }, key) => app.connections.save(hosted, key),
    in: ['device', 'hosted provider'],
  },
  'an API key for one tab': {
    plant: ({ app, local }, key) => app.connections.save(local, key, true),
    in: ['device', 'local provider'],
  },
  'an MCP token': {
    plant: ({ app, notes }, token) => new Grants(app.store, notes).update({ token }),
    in: ['device', 'MCP server'],
  },
  'an OAuth access token': {
    plant: ({ signIn }, token) => signIn({ access_token: token }),
    in: ['device', 'OAuth server'],
  },
  'an OAuth refresh token': {
    plant: ({ signIn }, token) => signIn({ refresh_token: token }),
    in: ['device'],
  },
  'the GitHub token': {
    plant({ app, github }, token) {
      github.state.tokens[token] = { contents: true, pulls: true };
      return saveGitHubAccess(app.store, { address: github.url, token });
    },
    in: ['device', 'GitHub'],
  },
  'a Gitea token': {
    async plant({ app: { store }, gitea }, token) {
      const { address } = await saveGiteaServer(store, { address: gitea, token });
      const host = await hostFor(store, { host: 'gitea', address, repository: 'acme/app' });
      await expect(host.info()).rejects.toThrow('Gitea has no');
    },
    in: ['device', 'Gitea'],
  },
  'the bucket’s key id': {
    plant: ({ setBucket }, keyId) => setBucket({ keyId }),
    in: ['device', 'bucket requests'],
  },
  'the bucket’s secret key': {
    plant: ({ setBucket }, secretKey) => setBucket({ secretKey }),
    in: ['device'],
  },
  'the secret of sync': { marker: SECRET, in: ['device'] },
  'the recovery code, as it is shown': { marker: recoveryCode(SECRET), in: [] },
  'a token in the query of an MCP address': {
    plant: ({ app, notes }, token) =>
      app.settings.plugins.put({ ...notes, url: `${notes.url}?token=${token}` }),
    in: ['device', 'bucket', 'MCP server'],
  },
  'a token in the path of an MCP address, which an error quotes': {
    plant: ({ addServer, notes }, token) => addServer(new URL(`/${token}/mcp`, notes.url).href, 'moved'),
    in: ['device', 'bucket', 'MCP server'],
  },
  'a token in the fragment of an MCP address': {
    plant: ({ addServer }, token) => addServer(`http://127.0.0.1:9/mcp#${token}`),
    in: ['device', 'bucket'],
  },
  'a token in the path of a model’s address': {
    plant: ({ app, hosted }, token) =>
      app.connections.save({ ...hosted, id: 'gateway', baseUrl: `http://127.0.0.1:9/${token}/v1` }),
    in: ['device', 'bucket'],
  },
  'a password in the address for packages': {
    plant: ({ app }, password) =>
      app.settings.preferences.update({ packageAddress: `http://me:${password}@127.0.0.1:9/` }),
    in: ['device', 'bucket'],
  },
};

const WORK: Record<string, Row> = {
  'a message': {
    plant: ({ chat, say }, text) => say(chat, text),
    in: SHOWN,
  },
  'the arguments of an MCP call': {
    plant: ({ callArguments }, text) => callArguments.push(text),
    in: [...SHOWN, 'MCP server', 'OAuth server'],
  },
  'a file, which the agent reads': {
    plant: ({ write }, text) => write('notes.md', text),
    in: [...SHOWN, 'zip of files', 'exported page'],
  },
  'a comment, which the agent is told': {
    plant: (world, text) => comment(world, 'commented.md', text),
    in: [...KEPT, 'hosted provider', ...EXPORTS, 'raw log', 'unsaved work'],
  },
  'what a page has stored': {
    plant: (world, text) => pageData(world, 'habits.html', text),
    in: [...KEPT, ...EXPORTS, 'unsaved work'],
  },
  'a ticked file of a linked folder': {
    plant: ({ putOnDisk }, text) => putOnDisk('readme.md', text),
    in: [...SHOWN, 'zip of files', 'exported page', 'disk'],
  },
  'an unticked file of a linked folder': {
    plant: ({ putOnDisk }, text) => putOnDisk('secrets/prod.yaml', text),
    in: ['disk'],
  },
  'a child’s change to a repository': {
    plant: ({ childText }, text) => childText.push(text),
    in: [...KEPT, 'hosted provider', ...EXPORTS, 'patch'],
  },
  'personal instructions': {
    plant: ({ app }, instructions) => app.settings.preferences.update({ instructions }),
    in: [...KEPT, 'hosted provider', 'local provider'],
  },
  'an unsent message': {
    plant: ({ app, chat }, text) => app.drafts.set(chat.id, { text, files: [] }),
    in: ['device', 'unsaved work'],
  },
  'a command typed in the terminal': {
    plant: ({ app, chat }, text) => commandHistory(app.store, conversationDoc(chat.id)).set([text]),
    in: ['device'],
  },
  'another conversation': {
    plant: async ({ open, say }, text) => say(await open('other'), text),
    in: KEPT,
  },
  'a conversation with a local model, while the helper model is hosted': {
    plant: ({ localChat, say }, text) => say(localChat, text),
    in: [...KEPT, 'local provider'],
  },
  'a consent': {
    plant: ({ app, chat }, host) =>
      giveConsent(app.store, { kind: 'script', doc: `workspace/${chat.id}`, id: 'file', recipient: host }),
    in: ['device'],
  },
};

const REMOVED: Record<string, Row> = {
  'a deleted conversation': {
    plant: async ({ open, say }, text) => say(await open('deleted'), text),
    remove: ({ app }) => deleteConversations(app.store, ['deleted']),
    in: [],
  },
  'an emptied file': {
    plant: ({ type }, text) => type('emptied.md', text),
    remove: ({ chat: { workspace }, idOf }) => {
      workspace.delete(idOf('emptied.md'));
      return eraseDeleted(workspace, deletedFiles(workspace));
    },
    in: [],
  },
  'a deleted file': {
    plant: ({ type }, text) => type('deleted.md', text),
    remove: ({ chat, idOf }) => chat.workspace.delete(idOf('deleted.md')),
    in: [...KEPT, 'unsaved work'],
  },
  'a deleted file of the project': {
    plant: ({ write }, text) => write('project/deleted.md', text),
    remove: ({ chat, idOf }) => chat.workspace.delete(idOf('project/deleted.md')),
    in: KEPT,
  },
  'a comment on an emptied file': {
    plant: (world, text) => comment(world, 'emptied too.md', text, true),
    remove: ({ chat: { workspace }, idOf }) => {
      workspace.delete(idOf('emptied too.md'));
      return eraseDeleted(
        workspace,
        deletedFiles(workspace).filter(({ path }) => path === 'emptied too.md'),
      );
    },
    in: [],
  },
  'a comment on a deleted file': {
    plant: (world, text) => comment(world, 'deleted too.md', text, true),
    remove: ({ chat, idOf }) => chat.workspace.delete(idOf('deleted too.md')),
    in: [...KEPT, 'unsaved work'],
  },
  'the data of an emptied page': {
    plant: (world, text) => pageData(world, 'emptied.html', text),
    remove: ({ chat: { workspace }, idOf }) => {
      workspace.delete(idOf('emptied.html'));
      return eraseDeleted(
        workspace,
        deletedFiles(workspace).filter(({ path }) => path === 'emptied.html'),
      );
    },
    in: [],
  },
  'the data of a deleted page': {
    plant: (world, text) => pageData(world, 'deleted.html', text),
    remove: ({ chat, idOf }) => chat.workspace.delete(idOf('deleted.html')),
    in: [...KEPT, 'unsaved work'],
  },
  'the data of a page, once cleared': {
    plant: (world, text) => pageData(world, 'cleared.html', text),
    remove: ({ chat, idOf }) => clearPageStorage(chat.workspace, idOf('cleared.html')),
    in: [],
  },
  'pruned text in and beside a quote': {
    plant: async ({ chat, write, idOf }, text) => {
      await write('beside.md', `Look ${text}`);
      for (const to of [4, 5 + text.length])
        await addThread(chat.workspace, idOf('beside.md'), { from: 0, to, resolved: true }, { text: 'Hm' });
    },
    remove: async ({ chat, write, idOf }) => {
      await write('beside.md', 'Look away');
      await prune(chat.workspace, idOf('beside.md'));
    },
    in: [],
  },
  'a pruned revision': {
    plant: ({ type }, text) => type('pruned.md', text),
    remove: async ({ chat, write, idOf }) => {
      await write('pruned.md', 'Nothing private');
      await prune(chat.workspace, idOf('pruned.md'));
    },
    in: [],
  },
};

test('private data is where it belongs, and nowhere else', { timeout: 120_000 }, async () => {
  const rows = { ...SECRETS, ...WORK, ...REMOVED };
  const found = await findMarkers(rows, { quoted: Object.keys(SECRETS) });
  for (const [name, row] of Object.entries(rows)) expect.soft(found[name], name).toEqual(row.in.toSorted());
});

// An export shows a toast, and there is no page to show it on.
vi.mock('$lib/ui/kit/toast');
