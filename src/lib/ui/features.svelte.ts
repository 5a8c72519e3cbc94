import { createContext, type Component } from 'svelte';
import type { Ordered } from './entries';
import type { UiFeature, UiTables } from './feature';
import type { SlotName, SlotPart, SlotProps } from './slots';

/** The root layout sets them once. Components get them while they initialise. */
export const [getFeatures, setFeatures] = createContext<Features>();

/** The names of the tables that are lists. */
type ListName = {
  [Name in keyof UiTables]-?: UiTables[Name] extends Ordered[] | undefined ? Name : never;
}[keyof UiTables];

const LAST = 1e9;

/** What all features add to the interface, taken together. */
export class Features {
  /** One for each feature of the list. It is empty until they have loaded. */
  tables = $state.raw<UiTables[]>([]);
  /** The components that `with` has fetched, by their slot's part. They are shown with no wait. */
  readonly fetched = new WeakMap<object, Component<never>>();
  #loading: Promise<void> | undefined;

  constructor(readonly list: readonly UiFeature[]) {}

  /** Loads the tables, unless they are loaded already. */
  load(): Promise<void> {
    return (this.#loading ??= Promise.all(this.list.map(({ tables }) => tables?.())).then(
      (modules) => void (this.tables = modules.map((module) => module?.default ?? {})),
      (error: unknown) => {
        this.#loading = undefined;
        throw error;
      },
    ));
  }

  /** Loads the tables ahead of their use. A failure is reported where they are needed. */
  preload(): void {
    this.load().catch(() => undefined);
  }

  /**
   * For importing code that reads the tables: both load side by side. The parts of `slots` that have no condition
   * are fetched too, so that they appear together with the component around them.
   */
  async with<T>(importing: Promise<T>, slots: SlotName[] = []): Promise<T> {
    const fetchParts = async (): Promise<void> => {
      await this.load();
      const parts = slots.flatMap((name) => this.parts(name) as SlotPart<never>[]);
      await Promise.all(
        parts.map(async (part) => {
          if ('load' in part && !part.when) this.fetched.set(part, (await part.load()).default);
        }),
      );
    };
    return (await Promise.all([importing, fetchParts()]))[0];
  }

  /** The entries that all features have in one table, in order. */
  all<Name extends ListName>(name: Name): NonNullable<UiTables[Name]> {
    return this.tables
      .flatMap((tables): Ordered[] => tables[name] ?? [])
      .sort((a, b) => (a.order ?? LAST) - (b.order ?? LAST)) as NonNullable<UiTables[Name]>;
  }

  parts<Name extends SlotName>(name: Name): SlotPart<SlotProps[Name]>[] {
    return this.list
      .flatMap((feature, index) => [feature, this.tables[index]])
      .flatMap((source) => source?.slots?.[name] ?? []);
  }
}
