/** The name of the hidden bookmark by which an exported block of code keeps its language, such as `_Code3_python`. */

/** Word allows no longer name, and no characters in it but letters, digits and the underscore. */
const MAX_LENGTH = 40;
const LANGUAGE = /^[\w+#.-]+$/;

/** `position` makes the name unique. Undefined if there is no language, or none that a name can hold. */
export function languageBookmark(language: string, position: number): string | undefined {
  const name = `_Code${position}_${language.replace(/[\W_]/g, (sign) => `_${sign.charCodeAt(0).toString(16)}`)}`;
  return LANGUAGE.test(language) && name.length <= MAX_LENGTH ? name : undefined;
}

export function languageIn(bookmarks: string[]): string | undefined {
  return bookmarks
    .flatMap((name) => /^_Code\d+_(\w+)$/.exec(name)?.[1] ?? [])
    .map((name) =>
      name.replace(/_([\da-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
    )
    .find((language) => LANGUAGE.test(language));
}
