// The kill test, at length. KILLS and SEED choose how many and which.
import { startVitest } from 'vitest/node';

process.env.KILLS ??= '1000';
const vitest = await startVitest('test', ['test/faults/kills.long.test.js'], { run: true });
await vitest.close();
