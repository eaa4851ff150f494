import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside } from '../base/files.js';
import { oneLine, plural, some } from '../base/text.js';
import type { ValidReading } from '../goal/metric.js';
import type { Context } from '../process/command.js';

/**
 * A finding whose path leads out of the clone still counts, but no agent gets it: the agent would edit a file that is
 * neither judged nor reverted, and may be the user's own.
 */
export function withholdOutside(reading: ValidReading, { root, cwd }: Pick<Context, 'root' | 'cwd'>): ValidReading {
  const { findings = [], notices = [] } = reading;
  const [realRoot, realCwd] = [real(root), real(cwd)];
  const files = [...new Set(findings.map(({ file }) => file))];
  const outside = new Set(files.filter((file) => !isInside(realRoot, real(resolve(realCwd, file)))));
  if (outside.size === 0) return reading;
  const count = plural(findings.filter(({ file }) => outside.has(file)).length, 'finding');
  const named = oneLine(some([...outside], 3).join(', '), 400);
  return {
    ...reading,
    findings: findings.map((finding) => (outside.has(finding.file) ? { ...finding, waits: true } : finding)),
    notices: [
      ...notices,
      `The value includes ${count} outside the repository, which no agent is given: ${named}. Leave such files out of the metric.`,
    ],
  };
}

/** Where links lead. A tool may name a file that does not exist. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
