import { invalid } from '../contracts/format.js';
import type { Tool } from '../contracts/tool.js';

export const grep: Tool = {
  runs: ({ program, args }) => /^([ef]?grep|rg|findstr)$/.test(program) || (program === 'git' && args.includes('grep')),
  readsOnly: true,
  exits: { none: 1, gaveUp: 2 },
  problems([call], { run: { title, steps, result }, format, count }) {
    // At the end of a pipe it may only filter another tool's chatter.
    const isSearch = steps.length === 1 && !call?.via.some(({ program }) => program === '!');
    const isUnread = result.exitCode === 0 && count.findings.length === 0 && (!format || format === 'lines');
    return isSearch && isUnread
      ? [invalid(`${title} found a match, but did not print it as \`path:line:text\`. Pass it \`-n\` and \`-H\`.`)]
      : [];
  },
};
