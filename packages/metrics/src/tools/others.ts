import { disableComments, HASH, RULES, syntax } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';

const { words, names, inBrackets, inParentheses } = RULES;
const PRAGMA = { inCode: true, until: /^#\s*pragma.*\b(?:pop|restore)\b/ } as const;

/** Tools whose output has no format of its own here, and of which Ralph knows only a little. */
export const OTHERS: readonly Tool[] = [
  {
    runs: ({ program }) => /^(?:gcc|g\+\+|cc|clang.*)$/.test(program),
    readsOnly: true,
    suppressions: [
      syntax('gcc', 'onward', /^#\s*pragma\s+(?:GCC|clang)\s+diagnostic\s+(?:ignored|warning)\s*(?<rules>.*)/, PRAGMA),
      syntax('gcc', 'onward', /^_Pragma\s*\(\s*"(?:GCC|clang)\s+diagnostic\s+ignored\s*(?<rules>.*)/, PRAGMA),
      syntax('gcc', 'file', /^#\s*pragma\s+(?:GCC|clang)\s+system_header/, PRAGMA),
      syntax('msvc', 'onward', /^#\s*pragma\s+warning[\s(]+(?:disable|suppress)(?<rules>.*)/, PRAGMA),
      syntax('clang-tidy', 'next', `\\bNOLINTNEXTLINE${inParentheses}`),
      syntax('clang-tidy', 'onward', `\\bNOLINTBEGIN${inParentheses}`, { until: /^NOLINTEND/ }),
    ],
  },
  // Linters, formatters and scanners.
  {
    runs: ({ program }) => /^(?:\w*lint|shellcheck|ruff)$/.test(program),
    readsOnly: true,
    configFiles: configsOf('xo', /^(?:deno|tslint)\.jsonc?$|\.neon$/),
    packages: /lint/,
    suppressions: [
      ...disableComments('markdownlint'),
      syntax('tslint', 'next', `^tslint:disable-next-line:?${names}`),
      syntax('tslint', 'line', `^tslint:disable-line:?${names}`),
      syntax('tslint', 'onward', `^tslint:disable:?${names}`, { until: /^tslint: ?enable/ }),
      syntax('deno', 'file', `^deno-lint-ignore-file${words}`),
      syntax('deno', 'next', `^deno-lint-ignore${words}`),
      syntax('flow', 'next', `^\\$Flow(?:FixMe|ExpectedError|Ignore)${inBrackets}`),
      syntax('scanner', 'line', `${HASH}(?<rules>nosec|nosonar|nosemgrep|nopmd)\\b`),
      syntax('cppcheck', 'next', `^cppcheck-suppress${names}`),
      syntax('shellcheck', 'next', `^shellcheck disable=${names}`),
      syntax(
        'other',
        'onward',
        `^(?:rubocop:\\s?(?:disable|todo)|swiftlint:disable|phpcs:(?:ignore|disable))${names}`,
        {
          until: /^(?:rubocop|swiftlint):\s?enable/,
        },
      ),
      syntax('other', 'next', `^(?:@phpstan-ignore|@psalm-suppress|ignore(?:_for_file)?:(?= [a-z]+_))${names}`),
      syntax('java', 'next', `^@Suppress(?:Warnings)?(?=\\()${inParentheses}`, { inCode: true }),
    ],
  },
  // Test runners and coverage.
  {
    configFiles: configsOf('playwright|cypress|karma|ava|wdio|web-test-runner', /^phpunit\.xml/),
    packages: /chai/,
    traces: /^npm_lifecycle_\w+$/,
    suppressions: [
      syntax('coverage', 'next', /^(?:istanbul|c8|v8|node:coverage)\s(?:ignore|disable)\s?(?<rules>\w*)/),
      syntax('coverage', 'line', `${HASH}pragma:? no ?cover`),
    ],
  },
  // Bundlers, package managers and build systems.
  { configFiles: configsOf('next|astro|babel|webpack|rollup|rolldown|tsup|postcss|tailwind') },
  {
    configFiles:
      /^(?:(?:package|turbo|nx|project)\.jsonc?|pnpm-workspace\.yaml|(?:pyproject|bunfig)\.toml|setup\.cfg)$/i,
  },
  {
    configFiles: /^(?:(?:GNU)?makefile|justfile|taskfile\.ya?ml|CMakeLists\.txt|meson\.build)$/i,
  },
  { runs: named('git', 'wc', 'find', 'cat', 'sed', 'awk', 'sort', 'tail', 'echo', 'true', 'exit'), readsOnly: true },
  { runs: named('node'), watchFlags: ['--watch'] },
];
