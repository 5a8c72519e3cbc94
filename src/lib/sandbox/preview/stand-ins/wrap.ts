/** Ways to stand in front of the browser's own methods, properties and constructors. */

type Method = (...values: unknown[]) => unknown;

/** `around` gets the original, bound to its object, then that object and the arguments. */
export function wrapMethod<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  around: (original: Method, self: Owner, values: unknown[]) => unknown,
): void {
  const original = owner[name] as Method;
  function wrapped(this: Owner, ...values: unknown[]): unknown {
    return around(original.bind(this), this, values);
  }
  Object.defineProperty(owner, name, { value: wrapped, writable: true, configurable: true });
}

interface Accessors<Owner> {
  get?(original: () => unknown, self: Owner): unknown;
  set?(original: (value: unknown) => void, self: Owner, value: unknown): void;
}

export function wrapProperty<Owner extends object>(
  owner: Owner,
  name: string,
  around: Accessors<Owner>,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original?.get) return;
  const wrapped = { ...original };
  if (around.get)
    wrapped.get = function (this: Owner) {
      return around.get?.(() => original.get?.call(this), this);
    };
  if (around.set)
    wrapped.set = function (this: Owner, value: unknown) {
      around.set?.((given) => original.set?.call(this, given), this, value);
    };
  Object.defineProperty(owner, name, wrapped);
}

/** `instanceof`, static methods and subclasses go on working. */
export function wrapConstructor<Class extends new (...values: never[]) => object>(
  original: Class,
  around: (construct: (...values: unknown[]) => InstanceType<Class>, values: unknown[]) => object,
): Class {
  return new Proxy(original, {
    construct: (target, values, subclass) =>
      around((...given) => Reflect.construct(target, given, subclass) as InstanceType<Class>, values),
  });
}
