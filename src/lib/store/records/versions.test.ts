import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as Y from 'yjs';
import type { Project } from '$lib/domain/projects';
import { Conversation } from '../documents/conversation';
import { Settings } from '../documents/settings';
import { recoverOverwrittenRecords } from '../merge/overwritten-records';

const PROJECT = { id: 'p', name: 'Garden', instructions: 'Be brief.\n\nUse metres.' };

function copyOf(doc: Y.Doc) {
  const copy = new Y.Doc();
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(doc));
  return copy;
}

function exchange(...docs: Y.Doc[]) {
  const updates = docs.map((doc) => Y.encodeStateAsUpdate(doc));
  for (const doc of docs) for (const update of updates) Y.applyUpdate(doc, update);
}

function edit(doc: Y.Doc, changes: Partial<Project>) {
  const { projects } = new Settings(doc);
  projects.put({ ...projects.get('p')!, ...changes });
}

const projectIn = (doc: Y.Doc) => new Settings(doc).projects.get('p');

describe.each([1, 2])('a record that was stored in format %i', (format) => {
  function twoDevices() {
    const desk = new Y.Doc();
    if (format === 1) desk.getMap('projects').set('p', PROJECT);
    else new Settings(desk).projects.put(PROJECT);
    return [desk, copyOf(desk)];
  }

  test.each<[string, Partial<Project>, Partial<Project>, Partial<Project>]>([
    ['two fields', { name: 'Plot' }, { instructions: 'New.' }, { name: 'Plot', instructions: 'New.' }],
    [
      'a line and a removal',
      { instructions: 'Be brief.' },
      { instructions: `First.\n${PROJECT.instructions}` },
      { instructions: 'First.\nBe brief.' },
    ],
  ])('keeps changes to %s', (_, here, there, expected) => {
    const [desk, phone] = twoDevices();
    edit(desk, here);
    edit(phone, there);
    exchange(desk, phone);
    for (const doc of [desk, phone]) expect(projectIn(doc)).toEqual({ ...PROJECT, ...expected });
  });

  test('keeps both versions of a line that both changed', () => {
    const [desk, phone] = twoDevices();
    edit(desk, { instructions: 'Be very brief.\n\nUse metres.' });
    edit(phone, { instructions: 'Be brief and kind.\n\nUse metres.' });
    exchange(desk, phone);
    expect(projectIn(desk)).toEqual(projectIn(phone));
    expect(projectIn(desk)!.instructions.split('\n').sort()).toEqual([
      '',
      'Be brief and kind.',
      'Be very brief.',
      'Use metres.',
    ]);
  });

  test('outlives its deletion where it was changed meanwhile', () => {
    const [desk, phone] = twoDevices();
    new Settings(desk).projects.delete('p');
    edit(phone, { name: 'Plot' });
    exchange(desk, phone);
    expect(projectIn(desk)).toEqual({ ...PROJECT, name: 'Plot' });
  });

  test('takes from a form only what was changed in it', () => {
    const [desk] = twoDevices();
    edit(desk, { name: 'Plot' });
    new Settings(desk).projects.put({ ...PROJECT, instructions: 'From the form.' }, PROJECT);
    expect(projectIn(desk)).toEqual({ id: 'p', name: 'Plot', instructions: 'From the form.' });
  });
});

test('two writes of format 1 to one record both stand when they meet', () => {
  const desk = new Y.Doc({ gc: false });
  desk.getMap('projects').set('p', PROJECT);
  const phone = copyOf(desk);
  desk.getMap('projects').set('p', { ...PROJECT, name: 'Plot' });
  phone.getMap('projects').set('p', { ...PROJECT, instructions: 'New.' });
  const [stored, update] = [Y.encodeStateAsUpdate(desk), Y.encodeStateAsUpdate(phone)];
  Y.applyUpdate(desk, update);
  recoverOverwrittenRecords('settings', desk, [stored], update);
  expect(projectIn(desk)).toEqual({ id: 'p', name: 'Plot', instructions: 'New.' });
});

test('a tool that either device forbade stays forbidden', () => {
  const desk = new Y.Doc();
  Conversation.of(desk).meta.update({ tools: ['read', 'edit'] });
  const phone = copyOf(desk);
  Conversation.of(desk).meta.update({ tools: ['read'] });
  Conversation.of(phone).meta.update({ tools: ['edit'] });
  exchange(desk, phone);
  expect(Conversation.of(desk).meta.value.tools).toEqual([]);
});

test('devices that add and remove tags in any order agree, and keep each tag that none removed', () => {
  const step = fc.record({
    device: fc.nat(2),
    action: fc.constantFrom('add', 'add', 'remove', 'send'),
    other: fc.nat(2),
  });
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const docs = [new Y.Doc(), new Y.Doc(), new Y.Doc()];
    const wanted = new Set<string>();
    for (const [at, { device, action, other }] of steps.entries()) {
      const { meta } = Conversation.of(docs[device]);
      const { tags = [] } = meta.value;
      if (action === 'send') Y.applyUpdate(docs[other], Y.encodeStateAsUpdate(docs[device]));
      if (action === 'add') meta.update({ tags: [...tags, [...wanted.add(`tag ${at}`)].at(-1)!] });
      if (action === 'remove' && tags.length > 0) {
        wanted.delete(tags[other % tags.length]);
        meta.update({ tags: tags.toSpliced(other % tags.length, 1) });
      }
    }
    exchange(...docs);
    const [first, ...others] = docs.map((doc) => Conversation.of(doc).meta.value.tags ?? []);
    expect(others).toEqual([first, first]);
    expect(new Set(first)).toEqual(wanted);
  });
  fc.assert(property, { seed: 14, numRuns: 200 });
});

test('lines that two devices rewrote, each its own, stay in their order', () => {
  const writers = fc.array(fc.constantFrom('nobody', 'desk', 'phone'), { minLength: 1, maxLength: 8 });
  const property = fc.property(writers, (lines) => {
    const textBy = (...devices: string[]) =>
      lines.map((writer, at) => `${at} ${devices.includes(writer) ? writer : 'old'}`).join('\n');
    const desk = new Y.Doc();
    new Settings(desk).projects.put({ ...PROJECT, instructions: textBy() });
    const phone = copyOf(desk);
    edit(desk, { instructions: textBy('desk') });
    edit(phone, { instructions: textBy('phone') });
    exchange(desk, phone);
    expect(projectIn(desk)!.instructions).toBe(textBy('desk', 'phone'));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

describe('instructions', () => {
  function merged(start: string, here: string[], there: string[], rename?: string) {
    const desk = new Y.Doc();
    new Settings(desk).projects.put({ ...PROJECT, instructions: start });
    const phone = copyOf(desk);
    for (const instructions of here) edit(desk, { instructions });
    for (const instructions of there) edit(phone, { instructions });
    if (rename) edit(phone, { name: rename });
    exchange(desk, phone);
    expect(projectIn(desk)).toEqual(projectIn(phone));
    return projectIn(desk)!.instructions;
  }
  const typing = (text: string) => [...text].map((_, at) => text.slice(0, at + 1));

  test('that were replaced key by key stay replaced', () => {
    const text = 'Write plainly, and say where a figure comes from. '.repeat(8);
    expect(merged('Always answer in French.', typing(text), [], 'Plot')).toBe(text);
  });

  test('tell lines that repeat apart', () => {
    const block = (body: string) => `\n~~~\n${body}\n~~~`;
    expect(merged('One\nTwo', [`One${block('a')}\nTwo`], [`One\nTwo${block('b')}`])).toBe(
      `One${block('a')}\nTwo${block('b')}`,
    );
    expect(merged('Home\n- Ask\nWork', ['Home\nWork'], ['Home\n- Ask\nWork\n- Ask'])).toBe(
      'Home\nWork\n- Ask',
    );
  });

  test('hold once what both devices typed', () => {
    expect(merged('', typing('Be brief.\nBe kind.'), typing('Be brief.'))).toBe('Be brief.\nBe kind.');
  });
});
