/** A server's base address, from what a person typed or pasted: with no scheme, say, or a whole endpoint. */
export function baseUrlOf(typed: string): string {
  const text = typed.trim();
  const nearby = /^(localhost|[\d.]+|\[[\da-f:]+\]|[^/]+\.local)(:\d+)?(\/|$)/i.test(text);
  const full = text.includes('://') ? text : `${nearby ? 'http' : 'https'}://${text}`;
  if (!/^https?:\/\/\S+$/i.test(full) || !URL.canParse(full)) {
    throw new Error('Enter the server’s address, such as http://localhost:11434/v1.');
  }
  const url = new URL(full);
  if (url.username || url.password || url.search) {
    throw new Error('The address cannot hold a password or a query. Put a key in the API key field.');
  }
  return url.origin + url.pathname.replace(/(\/(chat\/completions|responses|v1\/messages|models))?\/*$/, '');
}

/** Trims a pasted API key. Throws for anything but printable ASCII, which would fail a request with no explanation. */
export function cleanKey(typed: string): string {
  const key = typed.trim().replace(/^Bearer\s+/i, '');
  if (/[^ -~]/.test(key)) throw new Error('The API key holds a character that no key has. Copy it again.');
  return key;
}
