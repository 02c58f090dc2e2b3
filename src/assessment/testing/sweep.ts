import { seeds } from './simulated';

/** A sample by default. FULL_SWEEP=1 runs them all. */
export const sweptSeeds = (sample: number, all: number) => seeds(process.env.FULL_SWEEP ? all : sample);
