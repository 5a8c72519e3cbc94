/** One device empties a large file that another has restored. It comes back whole if its content is anywhere, and otherwise not at all. */
import { expect, test } from 'vitest';
import type { Session } from '$lib/workspace/session';
import { erase, open, textsOn } from '../../../../tests/support/file-steps';
import { anywhere } from '../../../../tests/support/remains';
import { fileOf, noise, pair, settle, write } from '../../../../tests/support/replicas';

const PATH = 'payroll.txt';
const LARGE = `${Buffer.from(noise(260_000)).toString('base64')}\n`;

/** The phone has restored the file and has told no one. Only the desk has fetched its content. */
async function restoredOnPhone(...jobs: ((session: Session) => unknown)[]) {
  const { bucket, desk, phone, join } = await pair();
  for (const job of [write(PATH, LARGE), ...jobs]) await desk.in('c', job);
  const { id } = await desk.in('c', (session) => session.workspace.delete(fileOf(session).id));
  await desk.round();
  await phone.round();
  await phone.in('c', ({ workspace }) => workspace.undelete(id));
  return { bucket, desk, phone, join, id };
}

test('it stays emptied, with its name, if its content has left the bucket', async () => {
  const { bucket, desk, phone } = await restoredOnPhone();
  await desk.in('c', erase);
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await textsOn(device)).toEqual([]);
  expect(await anywhere([desk, phone], PATH)).toEqual([]);
  expect(bucket.names('files')).toEqual([]);
});

test('it comes back from the bucket, if the restoring was heard of in time', async () => {
  const { desk, phone } = await restoredOnPhone();
  await phone.round();
  await desk.in('c', erase);
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await textsOn(device)).toEqual([LARGE]);
});

test('it comes back from its canvas', async () => {
  const { desk, phone } = await restoredOnPhone(open, write(PATH, `${LARGE}More\n`));
  await desk.in('c', erase);
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await textsOn(device)).toEqual([`${LARGE}More\n`]);
});

test('it comes back from the device that has it, though a third has given it up', async () => {
  const { desk, phone, join, id } = await restoredOnPhone();
  await phone.in('c', ({ workspace }) => workspace.read(id));
  const tablet = await join();
  await desk.in('c', erase);
  await desk.replica.pull();
  await phone.round();
  await tablet.round();
  await desk.replica.push();
  await desk.replica.publishHead(null);
  await tablet.round();
  expect(await textsOn(tablet)).toEqual([]);
  // The phone then hears of both in one update.
  await tablet.replica.repair();
  await tablet.round();
  await settle(phone, desk, tablet);
  for (const device of [desk, phone, tablet]) expect(await textsOn(device)).toEqual([LARGE]);
});

test('while the bucket keeps it for a device that never syncs again, other files leave', async () => {
  const { bucket, desk, phone } = await restoredOnPhone();
  await phone.round();
  await desk.in('c', erase);
  await desk.in('c', write('other.txt', `Other\n${LARGE}`));
  await desk.round();
  expect(bucket.names('files')).toHaveLength(2);
  await desk.in('c', erase);
  await desk.round();
  expect(bucket.names('files')).toHaveLength(1);
});
