const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Whether a host is this computer, which no other device can reach under that name. */
export function isLoopback(hostname: string): boolean {
  return LOOPBACK.includes(hostname) || hostname.endsWith('.localhost');
}
