import { syntax } from '../../contracts/suppression.js';
import { configsOf, named, type Tool } from '../../contracts/tool.js';
import { compilerProblems } from './config.js';
import { tscFormat } from './output.js';

export const tsc: Tool = {
  runs: named('tsc', 'vue-tsc'),
  format: tscFormat,
  readsOnly: true,
  watchFlags: ['--watch', '-w'],
  problems: compilerProblems,
  lacks: (output) =>
    output.includes('tsc: The TypeScript Compiler - Version')
      ? "found no tsconfig. Run it in the project's folder, or name one with `-p`."
      : undefined,
  configFiles: configsOf('vue', /^[jt]sconfig.*\.json$/),
  packages: /typescript|tsc\b/,
  suppressions: [
    // The compiler reads a block comment's last line, and does not mind what follows the word.
    syntax('typescript', 'next', /(?:^|\n)[/* \t]{0,80}@ts-ignore(?=.*$)/),
    syntax('typescript', 'next', /(?:^|\n)[/* \t]{0,80}@ts-expect-error(?=.*$)/, { isChecked: true }),
    syntax('typescript', 'file', '^@ts-nocheck'),
    syntax('typescript', 'file', /^<reference\s+(?<rules>no-default-lib)/),
    syntax('vue', 'next', '^@vue-(?:ignore|skip)'),
    syntax('vue', 'next', '^@vue-expect-error', { isChecked: true }),
    syntax('vue', 'file', /^@(?<rules>(?:strict|checkUnknown|skipTemplate|infer)\w+\s(?:true|false))/),
  ],
  usual: { command: 'tsc --noEmit', chosenBy: /^tsconfig\.json$/ },
};

export const nuxt: Tool = {
  runs: ({ program, args }) => program === 'nuxt' && args[0] === 'typecheck',
  format: tscFormat,
  problems: compilerProblems,
  lacks: (output) =>
    output.includes('A type checker is required for nuxt typecheck')
      ? 'needs "vue-tsc", which was not found. Install it, or correct the command.'
      : undefined,
  configFiles: configsOf('nuxt'),
  usual: { command: 'nuxt typecheck', chosenBy: /^nuxt\.config\./ },
};
