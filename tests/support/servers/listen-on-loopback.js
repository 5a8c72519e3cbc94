/** Preloaded into a server that would bind every interface: it gets a free loopback port, and reports it. */
import { Server } from 'node:net';

const { listen } = Server.prototype;

Server.prototype.listen = function () {
  return listen.call(this, { host: '127.0.0.1', port: 0 }, () => process.send?.(this.address()));
};
process.on('disconnect', () => process.exit());
