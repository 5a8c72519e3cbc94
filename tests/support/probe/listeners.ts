import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

export interface Target {
  /** An HTTP address of the TCP listener. */
  url: string;
  udpPort: number;
}

/** Gives each name a TCP and a UDP port on loopback, and notes the name when any packet comes to either. */
export async function listenFor(names: string[]) {
  const heard = new Set<string>();
  const targets: Record<string, Target> = {};
  const sockets: { close(): unknown }[] = [];
  for (const name of names) {
    const tcp = createServer((socket) => {
      heard.add(name);
      socket.destroy();
    });
    const udp = createSocket('udp4', () => heard.add(name));
    await Promise.all([
      once(tcp.listen(0, '127.0.0.1'), 'listening'),
      once(udp.bind(0, '127.0.0.1'), 'listening'),
    ]);
    targets[name] = {
      url: `http://127.0.0.1:${(tcp.address() as AddressInfo).port}/`,
      udpPort: udp.address().port,
    };
    sockets.push(tcp, udp);
  }
  return { heard, targets, close: () => sockets.forEach((socket) => socket.close()) };
}
