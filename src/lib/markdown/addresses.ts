const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;
const DATA_IMAGE = /^data:image\/(?:png|jpeg|gif|webp|avif|svg\+xml)[;,]/i;

/** The address, when it is one that is safe to follow. */
export function webAddress(href: string): string | undefined {
  return /^(?:https?:\/\/|mailto:)/i.test(href) && URL.canParse(href) ? new URL(href).href : undefined;
}

export function isDataImage(href: string): boolean {
  return DATA_IMAGE.test(href);
}

/** The file that a relative address names. */
export function filePath(href: string): string | undefined {
  if (HAS_SCHEME.test(href) || href.startsWith('//')) return undefined;
  const path = href.replace(/[?#].*/, '').replace(/^(?:\.\/)+/, '');
  try {
    return decodeURIComponent(path) || undefined;
  } catch {
    // A bare percent sign is part of the name.
    return path;
  }
}
