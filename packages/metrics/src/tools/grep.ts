import type { Tool } from '../contracts/tool.js';

export const grep: Tool = {
  runs: ({ program, args }) => /^([ef]?grep|rg|findstr)$/.test(program) || (program === 'git' && args.includes('grep')),
  readsOnly: true,
  exits: { none: 1, gaveUp: 2 },
};
