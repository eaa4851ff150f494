#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { buildProgram } from './program.js';

// Each check of a project leaves a compiler's worth of garbage, and V8 would let the heap grow fourfold before it looks.
setFlagsFromString('--heap-growing-percent=30');

// `ralph log | head` closes the pipe early, and so may a terminal that goes away. A run goes on regardless.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  const { reportFailure } = await import('./text/failure.js');
  process.exitCode = reportFailure(error);
}
