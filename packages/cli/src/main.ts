#!/usr/bin/env node
import { buildProgram } from './program.js';

// `ralph log | head` closes the pipe early, and so may a terminal that goes away. A run goes on regardless.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  const { reportFailure } = await import('./text/failure.js');
  process.exitCode = reportFailure(error);
}
