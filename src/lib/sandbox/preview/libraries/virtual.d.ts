declare module 'virtual:page-libraries' {
  /** The address of each built library. */
  const urls: Record<import('$lib/engines/page-libraries').PageLibrary, string>;
  export default urls;
}
