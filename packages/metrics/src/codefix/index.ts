import type { Agent, AgentContext, AgentResult } from '@ralph/core';
import { digest, plural } from '@ralph/core/base';
import { compilerFor } from '../typescript/compiler.js';
import { compilerVersion } from '../typescript/version.js';
import { worthTheWait } from './budget.js';
import { summaryOf } from './fix.js';
import { fixesLint, fixLint } from './lint.js';
import type { Sweep } from './sweep.js';

export interface CodefixOptions {
  /** Makes the agent `codefix:assert`, which adds a `!` wherever it has a reason for one, and nothing else. */
  assert?: boolean;
}

/** For one run: it remembers what the judge turned down. */
export function codefix({ assert = false }: CodefixOptions = {}): Agent {
  let sweep: Sweep | undefined;
  let linted: string | undefined;

  async function fixTypes(context: AgentContext): Promise<AgentResult | undefined> {
    if (!countsTypeErrors(context)) return undefined;
    if (context.isBrief && worthTheWait(context.findings) === 'nothing') return undefined;
    const commands = context.metrics.flatMap((metric) => metric.commands);
    sweep ??= new (await import('./sweep.js')).Sweep(
      await compilerFor(context),
      await compilerVersion(commands, context),
      assert ? 'assertions' : 'types',
    );
    const offer = await (context.isBrief ? sweep.brief(context) : sweep.next(context));
    if (!offer) return undefined;
    const what = assert ? `Added ${plural(offer.fixes, 'assertion')}` : `Changed ${plural(offer.fixes, 'declaration')}`;
    const lines = [
      `${what} in ${plural(offer.files, 'file')}.`,
      ...offer.reasons,
      `SUMMARY: ${summaryOf(offer.kinds)}`,
    ];
    return { message: lines.join('\n') };
  }

  async function fixWarnings(context: AgentContext): Promise<AgentResult | undefined> {
    // The same findings would get the same fixes, which the judge has just turned down.
    const findings = digest(JSON.stringify(context.findings));
    if (findings === linted || !context.metrics.some(({ format }) => fixesLint(format))) return undefined;
    linted = findings;
    await fixLint(context);
    return { message: "SUMMARY: apply the linter's safe fixes" };
  }

  if (assert) {
    return {
      name: 'codefix:assert',
      isFixerFor: (format) => format === 'tsc',
      run: async (context) => (await fixTypes(context)) ?? {},
    };
  }
  return {
    name: 'codefix',
    isFixerFor: (format) => format === 'tsc' || fixesLint(format),
    async run(context) {
      const typed = await fixTypes(context);
      // A brief turn is the only one, so the linter's fixes go with it.
      const rest = typed && !context.isBrief ? undefined : await fixWarnings(context);
      return typed ?? rest ?? {};
    },
  };
}

function countsTypeErrors({ metrics }: Pick<AgentContext, 'metrics'>): boolean {
  return metrics.some(({ format }) => format === 'tsc');
}
