/** Easel's own bookkeeping, such as "easel:imported". */
const RESERVED = /^easel:/i;
const RAW_ID = /^([\w-]+[:_])?([\da-f]{16,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;

export const MAX_TAG_LENGTH = 40;

/** Reserved tags and raw ids are kept with a conversation, and never shown. */
export function isHiddenTag(tag: string): boolean {
  return RESERVED.test(tag) || RAW_ID.test(tag);
}

export function shownTags(tags: readonly string[] = []): string[] {
  return tags.filter((tag) => !isHiddenTag(tag));
}

/** Reads a list separated by commas. A tag that differs only in case from a known one takes its spelling. */
export function parseTags(text: string, known: readonly string[] = []): string[] {
  const spellings = new Map(known.map((tag) => [tag.toLowerCase(), tag]));
  const tags = new Map<string, string>();
  for (const part of text.normalize().split(/[,，、،]/)) {
    const tag = part.trim().replace(/\s+/g, ' ');
    const key = tag.toLowerCase();
    if (tag && !tags.has(key)) tags.set(key, spellings.get(key) ?? tag);
  }
  return [...tags.values()];
}
