declare module 'virtual:sandbox-assets' {
  /** Addresses by file name. */
  const urls: Record<string, string>;
  export default urls;
}
