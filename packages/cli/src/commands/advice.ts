import { indent, shellWord } from '@ralph/core/base';
import { checkersAt, configLines, folded, toolsRunBy } from '@ralph/metrics/internal';
import type { Job } from '../config/goal.js';

/** For a linter of the project's that nothing in the run looks at. Kept commits could fail it. */
export function holdAdvice({ config, cwd }: Job): string | undefined {
  const { metric = [], check = [], hold = [] } = config;
  const watched = toolsRunBy([...metric, ...check, ...hold], cwd);
  const linter = checkersAt(cwd).find(
    ({ subject, ways }) => subject === 'lint' && !toolsRunBy(ways.flat(), cwd).some((tool) => watched.includes(tool)),
  );
  const flags = folded(linter?.ways[0] ?? [], cwd)
    .map((line) => `--hold ${shellWord(line)}`)
    .join(' ');
  return linter && `This project uses ${linter.name}. ${flags} keeps attempts from adding findings to it.`;
}

/** A zero under a flag that only the command line sets is gone with the next commit. */
export function keepAtZeroAdvice({ config, cwd }: Job): string[] {
  const edits = [...configLines(config.metric ?? [], cwd)].map(([place, lines]) => `${lines.join(', ')} to ${place}`);
  const opening = 'To keep it at zero once this is merged, add';
  return edits.length > 1 ? [`${opening}:`, ...edits.map(indent)] : edits.map((edit) => `${opening} ${edit}.`);
}
