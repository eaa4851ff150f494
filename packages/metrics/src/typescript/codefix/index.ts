import type { Agent, AgentContext, AgentResult } from '@ralph/core';
import { plural } from '@ralph/core/internal';
import { bundledCompiler, type Compiler, compilerFor } from '../compiler.js';
import { SUMMARIES } from './fix.js';
import type { Sweep } from './sweep.js';

/**
 * The agent that needs no model, key or network. For TypeScript errors it writes types that the code itself shows to
 * be right, and leaves the emitted JavaScript as it is. For a linter it runs that tool's own safe fixes.
 */
export function codefix(): Agent {
  let compiler: Compiler | undefined;
  let sweep: Sweep | undefined;

  async function fixTypes(context: AgentContext): Promise<AgentResult | undefined> {
    sweep ??= new (await import('./sweep.js')).Sweep(compiler ?? (await bundledCompiler()));
    const offer = await sweep.next(context);
    if (!offer) return undefined;
    const what = `Changed ${plural(offer.fixes, 'declaration')} in ${plural(offer.files, 'file')}.`;
    return { message: `${what} The emitted JavaScript is the same.\nSUMMARY: ${SUMMARIES[offer.kind]}` };
  }

  return {
    name: 'codefix',
    sweeps: (format) => format === 'tsc',
    async prepare(context) {
      // The project's compiler runs in this process, so it is loaded before any agent could have changed it.
      compiler = countsTypeErrors(context) ? await compilerFor(context) : undefined;
      sweep = undefined;
    },
    async run(context) {
      return (countsTypeErrors(context) ? await fixTypes(context) : undefined) ?? {};
    },
  };
}

function countsTypeErrors({ metrics }: Pick<AgentContext, 'metrics'>): boolean {
  return metrics.some(({ format }) => format === 'tsc');
}
