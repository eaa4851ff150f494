import type { Agent, AgentContext, AgentResult } from '@ralph/core';
import { digest, plural } from '@ralph/core/base';
import { bundledCompiler, type Compiler, compilerFor } from '../typescript/compiler.js';
import { SUMMARIES } from './fix.js';
import { fixesLint, fixLint } from './lint.js';
import type { Sweep } from './sweep.js';

/**
 * The agent that needs no model, key or network. For TypeScript errors it writes types that the code itself shows to
 * be right, and leaves the emitted JavaScript as it is. For a linter it runs that tool's own safe fixes.
 */
export function codefix(): Agent {
  let compiler: Compiler | undefined;
  let sweep: Sweep | undefined;
  let linted: string | undefined;

  async function fixTypes(context: AgentContext): Promise<AgentResult | undefined> {
    if (!countsTypeErrors(context)) return undefined;
    sweep ??= new (await import('./sweep.js')).Sweep(compiler ?? (await bundledCompiler()));
    const offer = await sweep.next(context);
    if (!offer) return undefined;
    const what = `Changed ${plural(offer.fixes, 'declaration')} in ${plural(offer.files, 'file')}.`;
    return { message: `${what}\nSUMMARY: ${SUMMARIES[offer.kind]}` };
  }

  async function fixWarnings(context: AgentContext): Promise<AgentResult | undefined> {
    // The same findings would get the same fixes, which the judge has just turned down.
    const findings = digest(JSON.stringify(context.findings));
    if (findings === linted || !context.metrics.some(({ format }) => fixesLint(format))) return undefined;
    linted = findings;
    await fixLint(context);
    return { message: "SUMMARY: apply the linter's safe fixes" };
  }

  return {
    name: 'codefix',
    sweeps: (format) => format === 'tsc' || fixesLint(format),
    async prepare(context) {
      // The project's compiler runs in this process, so it is loaded before any agent could have changed it.
      compiler = countsTypeErrors(context) ? await compilerFor(context) : undefined;
      [sweep, linted] = [undefined, undefined];
    },
    run: async (context) => (await fixTypes(context)) ?? (await fixWarnings(context)) ?? {},
  };
}

function countsTypeErrors({ metrics }: Pick<AgentContext, 'metrics'>): boolean {
  return metrics.some(({ format }) => format === 'tsc');
}
