/* The `buffer` package, with the encoding that it lacks. */
import { Buffer } from 'buffer';

type Method = (this: unknown, ...args: unknown[]) => string;

const { from, prototype } = Buffer as unknown as { from: Method; prototype: { toString: Method } };
const { toString } = prototype;

Object.assign(Buffer, {
  from: (value: unknown, encoding: unknown, length: unknown) =>
    from(value, encoding === 'base64url' ? 'base64' : encoding, length),
});

prototype.toString = function (encoding, ...range) {
  if (encoding !== 'base64url') return toString.call(this, encoding, ...range);
  return toString
    .call(this, 'base64', ...range)
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
};

export { Buffer };
