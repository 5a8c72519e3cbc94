declare module 'virtual:icon-drawings' {
  /**
   * By each icon's name in PascalCase, either the name that it is an alias of, or a JSON array of its shapes. A shape is
   * a tag and its attributes, or just the `d` of a path.
   */
  const drawings: Record<string, string>;
  export default drawings;
}
