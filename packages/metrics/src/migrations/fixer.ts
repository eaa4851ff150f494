import type { Agent } from '@ralph/core';
import { digest } from '@ralph/core/base';
import { goalOf } from '../attempt/findings.js';
import { compilerFor } from '../typescript/compiler.js';
import { ownFiles } from './files.js';
import { MIGRATIONS } from './index.js';
import type { Migration } from './migration.js';

function fixerFor(format: string | undefined): Migration | undefined {
  return MIGRATIONS.find((it) => it.fix && it.name === goalOf({ format }));
}

/** `codefix`, which under a built-in goal first makes the fixes that need no thought. */
export function withGoalFixes(agent: Agent): Agent {
  const seen = new Set<string>();
  return {
    ...agent,
    isFixerFor: (format) => fixerFor(format) !== undefined || agent.isFixerFor?.(format) === true,
    async run(context) {
      const [migration] = context.metrics.flatMap(({ format }) => fixerFor(format) ?? []);
      // The same findings would get the same fixes, which the judge has just turned down.
      const findings = digest(JSON.stringify(context.findings));
      if (!migration?.fix || seen.has(findings)) return (await agent.run(context)) ?? {};
      seen.add(findings);
      const open = new Set(context.findings.map(({ file }) => file));
      const files = await ownFiles(context, (path) => open.has(path) && migration.reads(path));
      const summary = await migration.fix(files, { ...context, ts: await compilerFor(context) });
      return summary === undefined ? ((await agent.run(context)) ?? {}) : { message: `SUMMARY: ${summary}` };
    },
  };
}
