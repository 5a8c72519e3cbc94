/**
 * The headers of the page that holds each isolated frame (src/lib/sandbox/frame/frame.ts). The `easel` command, the service
 * worker and the development server all send them, since no `<meta>` can.
 *
 * `Connection-Allowlist` stops every connection that it does not list, WebRTC and preconnects included. The list is
 * empty, without even the app's own host, unless the page's address has URL patterns as `allow`, or has `open`.
 *
 * @param {URL} url Any address that is asked for.
 * @returns {Record<string, string> | undefined} Nothing if it is not the relay's.
 */
export function relayHeaders({ pathname, searchParams }) {
  if (!pathname.endsWith('/sandbox/relay.html')) return undefined;
  if (searchParams.has('open')) return {};
  const patterns = searchParams
    .getAll('allow')
    // A header that does not parse is ignored, which would allow everything.
    .filter((pattern) => /^[!-~]+$/.test(pattern))
    .map((pattern) => JSON.stringify(pattern));
  // The frame's content policy decides where a redirect may lead. This header could only refuse all of them.
  const allowlist = { 'connection-allowlist': `(${patterns.join(' ')});redirects=allow` };
  if (patterns.length === 0) return allowlist;
  // This stops nothing, and tells the page of each request. Resource timing leaves out those of a remote style sheet.
  const policy = "default-src 'unsafe-inline' 'unsafe-eval' blob: data:";
  return { ...allowlist, 'content-security-policy-report-only': policy };
}
