import { describe, expect, test } from 'vitest';
import { childConfig } from '$lib/features/children/permissions';
import { startChat } from '../../../../tests/support/memory-app';
import { zipOf } from '../../../../tests/support/samples/zip';
import { call, lastText } from '../../../../tests/support/servers/model-server';
import { readChosenPack, readWorkspacePack } from './skill-pack';
import { installSkill, removeSkill } from './skills';

const skillFile = (fields = 'name: tally\ndescription: Counts things.', body = 'Count twice.') =>
  `---\n${fields}\n---\n\n${body}\n`;
const lone = (content: BlobPart) => readChosenPack([new File([content], 'SKILL.md')]);
const zipped = async (files: Record<string, string>) =>
  readChosenPack([new File([await zipOf(files)], 'a.zip')]);
const TALLY = { 'tally/SKILL.md': skillFile(), 'tally/scripts/count.sh': 'echo 3\n' };

describe('reading a pack', () => {
  test.each([
    ['unquoted punctuation', 'description: Use when: counting #1', 'Use when: counting #1'],
    ['a wrapped line', 'description: Counts\n  all: things.', 'Counts all: things.'],
    ['no-break spaces', 'description:\u00a0Counts\u00a0things.', 'Counts things.'],
    ['a block', 'description: |\n  Counts\n  things.', 'Counts things.'],
    ['quotes and other fields', 'description: "Counts."\nmetadata:\n  version: 1.0\nextra: [a]', 'Counts.'],
  ])('takes a description with %s', async (_, field, description) => {
    expect(await lone(skillFile(`name: 2048\n${field}`))).toMatchObject({ name: '2048', description });
  });

  test('takes a file as Windows saves it', async () => {
    const text = `\ufeff${skillFile(undefined, 'Zähle.').replaceAll('\n', '\r\n')}`;
    for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le')])
      expect(await lone(bytes)).toMatchObject({ name: 'tally', instructions: 'Zähle.' });
  });

  test.each([
    ['# Tally', 'must begin with “name” and “description”'],
    [skillFile('description: x'), '“name” is missing'],
    [skillFile('name: My--Skill\ndescription: x'), '“name” can hold only'],
    [skillFile(`name: ${'a'.repeat(65)}\ndescription: x`), '“name” has 65 characters'],
    [skillFile('name: a\ndescription:'), '“description” is missing'],
    [skillFile('name: a\ndescription: [x]'), '“description” must be text'],
    [skillFile(`name: a\ndescription: ${'x'.repeat(1025)}`), '“description” has 1025'],
    [skillFile('name: a\ndescription: "open'), '“description” is not valid YAML'],
    [skillFile('name: a\ndescription: x\nname: b'), '“name” is not valid YAML'],
    [skillFile(`name: a\ndescription: x\ncompatibility: ${'x'.repeat(501)}`), '“compatibility” has 501'],
    [skillFile('name: a\ndescription: x\nmetadata: none'), '“metadata” must be a map'],
    [skillFile(undefined, ''), 'no instructions'],
    [skillFile(undefined, 'x'.repeat(210_000)), 'limit of 200 kB'],
  ])('refuses a malformed file, case %#', async (text, message) => {
    await expect(lone(text)).rejects.toThrow(message);
  });

  test('finds the skill in a zip, leaves out clutter, and warns of another folder name', async () => {
    const pack = await zipped({
      'repo/README.md': 'outside',
      'repo/counter/skill.md': skillFile(),
      'repo/counter/scripts/count.sh': 'echo 3',
      'repo/counter/.DS_Store': '',
      '__MACOSX/repo/counter/SKILL.md': '',
    });
    expect(pack.files.map(({ path }) => path)).toEqual(['SKILL.md', 'scripts/count.sh']);
    expect(pack.warning).toContain('“name” differs from the folder, counter');
  });

  test.each([
    [{ 'notes.md': 'x' }, 'There is no SKILL.md'],
    [{ 'a/SKILL.md': skillFile(), 'b/SKILL.md': skillFile() }, 'hold 2 skills'],
    [{ ...TALLY, 'tally/../../x': '' }, /not a path inside|Unsafe/i],
    [{ ...TALLY, 'tally/big': '0'.repeat(21 * 2 ** 20) }, 'limit of 20 MB'],
  ])('refuses a wrong zip, case %#', async (files, message) => {
    await expect(zipped(files)).rejects.toThrow(message);
  });

  test('says so when a zip is none', async () => {
    await expect(readChosenPack([new File(['text'], 'a.zip')])).rejects.toThrow(
      'a.zip cannot be read as a zip',
    );
  });

  test('takes from a workspace only what belongs to the skill', async () => {
    const { workspace } = (await startChat()).session;
    const files = { ...TALLY, 'SKILL.md': skillFile(), 'assets/a.txt': '', 'private.txt': '' };
    for (const [path, text] of Object.entries(files)) await workspace.write(path, text, { author: 'user' });
    const pathsOf = async (main: string) =>
      (await readWorkspacePack(workspace, main)).files.map(({ path }) => path);
    expect(await pathsOf('tally/SKILL.md')).toEqual(['SKILL.md', 'scripts/count.sh']);
    expect(await pathsOf('SKILL.md')).toEqual(['SKILL.md', 'assets/a.txt']);
  });
});

describe('an installed skill', () => {
  test('is offered by name and description once it is on, and loads with its files', async () => {
    const { app, server, session, say } = await startChat();
    const { id } = await installSkill(app, await zipped(TALLY));
    server.reply('Hello');
    await say('Hi');
    expect(JSON.stringify(server.requests[0])).not.toContain('use_skill');

    session.conversation.meta.update({ plugins: [id] });
    server.reply(call('use_skill', { name: 'other' }), call('use_skill', { name: 'tally' }), 'Done');
    await say('Count');
    const [, first, second, third] = server.requests;
    expect(JSON.stringify(first)).toContain('- tally: Counts things.');
    expect(JSON.stringify(first)).not.toContain('Count twice.');
    expect(lastText(second)).toContain('Use one of: tally');
    expect(JSON.stringify(third)).toContain('Count twice.');
    expect({ ...third, messages: third.messages.slice(0, second.messages.length) }).toEqual(second);
    expect(session.workspace.files.value.map(({ path }) => path)).toEqual(['skills/tally/scripts/count.sh']);
  });

  test('follows its slash command once, and a new version spares a file that was changed', async () => {
    const { app, server, session, say } = await startChat();
    const { workspace } = session;
    const textOf = (path: string) => workspace.readText(workspace.find(`skills/tally/${path}`)!.id);
    await installSkill(app, await zipped({ ...TALLY, 'tally/notes.txt': 'old' }));
    server.reply('No', call('list_files'), 'Done', 'Done');
    await say('/tally/file is a path');
    await say('/Tally the sheep');
    expect(JSON.stringify(server.requests[0])).not.toContain('Count twice.');
    expect(JSON.stringify(server.requests[2]).match(/Count twice/g)).toHaveLength(1);

    await workspace.write('skills/tally/notes.txt', 'mine', { author: 'user' });
    await installSkill(
      app,
      await zipped({ ...TALLY, 'tally/scripts/count.sh': 'echo 4\n', 'tally/notes.txt': 'new' }),
    );
    await say('/tally');
    expect([await textOf('scripts/count.sh'), await textOf('notes.txt')]).toEqual(['echo 4\n', 'mine']);
  });

  test('passes to a child, which can never have more than its parent', async () => {
    const { settings } = (await startChat()).app;
    settings.profiles.put({ id: 'picky', name: 'Picky', plugins: ['b', 'c'] });
    const inherited = (profile?: string) => childConfig({ plugins: ['a', 'b'] }, profile, settings).plugins;
    expect([inherited(), inherited('Coder'), inherited('Picky')]).toEqual([['a', 'b'], ['a', 'b'], ['b']]);
  });

  test('takes its contents with it when removed, but not those that another skill shares', async () => {
    const { app } = await startChat();
    const tally = await installSkill(app, await zipped(TALLY));
    await installSkill(
      app,
      await zipped({ ...TALLY, 'tally/SKILL.md': skillFile('name: b\ndescription: x') }),
    );
    await removeSkill(app, tally);
    const [main, script] = tally.files;
    await expect(app.store.blobs.get(main.hash)).rejects.toThrow('not stored');
    expect(await app.store.blobs.text(script.hash)).toBe('echo 3\n');
  });
});
