/**
 * Why this device no longer syncs: it was `removed`, it was `left-out` of a key change whose author had no trusted
 * public key for it, or there is a `conflict` in which it cannot tell which key change is genuine.
 */
export type Exclusion = { reason: 'removed' | 'left-out'; by: string } | { reason: 'conflict' };

export function describeExclusion(exclusion: Exclusion): string {
  if (exclusion.reason === 'conflict') {
    return 'Easel cannot tell which of your devices changed the encryption key, so this one sends nothing. Open Easel on a device that you still have, or enter its recovery code here.';
  }
  return exclusion.reason === 'removed'
    ? `“${exclusion.by}” removed it, so it no longer syncs. It keeps what it has. To sync again, enter the new recovery code, or pair it again.`
    : `“${exclusion.by}” changed the encryption key, and had no safe way to send it here. Enter the new recovery code to go on. Nothing is lost.`;
}
