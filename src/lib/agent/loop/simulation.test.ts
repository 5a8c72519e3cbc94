/** Teams, goals, tasks, skills and children in combination. Set `LONG_WORK_RUNS` for more seeds. */
import { expect, test } from 'vitest';
import { Simulation } from '../../../../tests/support/long-work/simulation';

const SEEDS = Array.from({ length: Number(process.env.LONG_WORK_RUNS ?? 3) }, (_, at) => at + 1);
const ACTIONS = 25;

test.each(SEEDS)(
  'who speaks and what is open follow from the path: seed %i',
  async (seed) => {
    const simulation = new Simulation(seed, seed % 3 ? ['General', 'Coder', 'Writer'] : ['General']);
    await simulation.start();
    let fault: unknown;
    for (let action = 0; action < ACTIONS && !fault; action++)
      fault = await simulation.step().catch((error: unknown) => error);
    expect(fault, `${fault} after: ${simulation.log.slice(-40).join(' ')}`).toBeUndefined();
  },
  60_000,
);
