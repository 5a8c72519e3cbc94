import { expect, test } from 'vitest';
import { ACCESS, MemoryBucket } from '../../../../tests/support/memory-bucket';
import { openBucket } from '../backends/backends';
import { newSecret, readRecoveryCode, recoveryCode } from './secret';
import { Vault } from './vault';

test('a recovery code is read however it was typed', () => {
  const secret = newSecret();
  const code = recoveryCode(secret);
  for (const typed of [code, code.toLowerCase().replaceAll('-', ' '), `${code.replaceAll('-', '–')}\n`]) {
    expect(readRecoveryCode(typed)).toBe(secret);
  }
  expect(() => readRecoveryCode(code.slice(1))).toThrow('16 groups');
});

test('two secrets share a bucket without seeing each other, and stray files are passed over', async () => {
  const bucket = new MemoryBucket();
  const [mine, theirs] = await Promise.all(
    [0, 1].map(() => Vault.open(openBucket(ACCESS, bucket.fetch), newSecret())),
  );
  await mine.write('heads/ab', { text: 'Mine' });
  bucket.objects.set(`${mine.folder}heads/.DS_Store`, { body: new Uint8Array(), modified: 0 });
  expect(await mine.list('heads/')).toMatchObject([{ name: 'heads/ab' }]);
  expect(await theirs.list('heads/')).toEqual([]);
});
