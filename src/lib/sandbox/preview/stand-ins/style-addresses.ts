/** A comment is matched so that it is passed over. */
const IN_STYLES =
  /\/\*.*?\*\/|url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"')]*))\s*\)|@import\s*["']([^"']*\.css)["']/gis;

/** Replaces each address in CSS. Text in which none changes is returned as it is. */
export async function replaceAddresses(
  css: string,
  replace: (href: string) => Promise<string>,
): Promise<string> {
  const replacements = await Promise.all(
    [...css.matchAll(IN_STYLES)].map(async ([whole, double, single, bare, imported]) => {
      const href = double ?? single ?? bare ?? imported;
      const url = href && (await replace(href));
      return url === href ? whole : `${imported ? '@import ' : ''}url("${url}")`;
    }),
  );
  let next = 0;
  return css.replace(IN_STYLES, (whole) => replacements[next++] ?? whole);
}
