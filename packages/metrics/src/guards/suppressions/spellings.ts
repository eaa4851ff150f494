/** How far a directive reaches: its own line, the next line of code, on to a closing directive, or the whole file. */
export type Reach = 'line' | 'next' | 'onward' | 'file';

export interface Spelling {
  /** Directives of one tool can stand in for each other, as `@ts-expect-error` does for `@ts-ignore`. */
  tool: string;
  reach: Reach;
  /** Matches what a comment says. The group `rules` lists what it switches off; without it, everything is. */
  pattern: RegExp;
  /** The tool reads it only in a block comment, so that after `//` it is prose. */
  blockOnly?: true;
  /** It counts only just before such a line of code. */
  before?: RegExp;
}

const RULES = /(?=\s|$)(?<rules>(?:(?!\s--)[^])*)/.source;
const CODES = /(?::\s?(?<rules>[A-Z]+\d+(?:[,\s]{1,3}[A-Z]+\d+)*))?/.source;
const BRACKETS = /(?:\[(?<rules>[^\]]*)\])?/.source;
const NAMES = /(?<rules>[\w/, -]*)/.source;
const SCOPED = /(?:\((?<rules>[^)]*)\))?/.source;
/** Python's tools read a directive after any `#` in a comment. */
const HASH = /(?:^|#\s{0,9})/.source;

function spelling(tool: string, reach: Reach, source: string, rest?: Partial<Spelling>): Spelling {
  return { tool, reach, pattern: new RegExp(source, 'i'), ...rest };
}

function eslintStyle(tool: string, prefix: string): Spelling[] {
  return [
    spelling(tool, 'next', `^${prefix}-disable-next-line${RULES}`),
    spelling(tool, 'line', `^${prefix}-disable-line${RULES}`),
    spelling(tool, 'onward', `^${prefix}-disable${RULES}`),
  ];
}

/** The first that matches is meant. */
export const IN_COMMENTS: readonly Spelling[] = [
  // The compiler reads a block comment's last line, and does not mind what follows the word.
  spelling('typescript', 'next', /(?:^|\n)[/* \t]{0,80}@ts-(?:ignore|expect-error)(?=.*$)/.source),
  spelling('typescript', 'file', '^@ts-nocheck'),
  spelling('typescript', 'file', /^<reference\s+(?<rules>no-default-lib)/.source),
  spelling('vue', 'next', '^@vue-(?:ignore|expect-error|skip)'),
  spelling('vue', 'file', /^@(?<rules>(?:strict|checkUnknown|skipTemplate|infer)\w+\s(?:true|false))/.source),
  ...eslintStyle('eslint', '(?:es|ox)lint'),
  spelling('eslint', 'file', /^eslint\s(?<rules>\s*["']?[\w@/-]+["']?\s*:(?:(?!\s--)[^])*)/.source, {
    blockOnly: true,
  }),
  spelling('eslint globals', 'file', `^(?:globals?|exported|eslint-env)(?=\\s)${RULES}`, { blockOnly: true }),
  spelling('eslint fallthrough', 'next', /falls?\s?through/.source, { before: /^\s*(?:case\b|default\b|\})/ }),
  spelling('eslint default', 'next', '^no default$'),
  spelling('biome', 'file', /^biome-ignore-all\s(?<rules>[^:]*)/.source),
  spelling('biome', 'onward', /^biome-ignore-start\s(?<rules>[^:]*)/.source),
  spelling('biome', 'next', /^(?:biome|rome)-ignore\s(?<rules>(?:lint|assist|format|syntax|plugin)[^:]*)/.source),
  ...eslintStyle('stylelint', 'stylelint'),
  ...eslintStyle('markdownlint', 'markdownlint'),
  spelling('tslint', 'next', `^tslint:disable-next-line:?${NAMES}`),
  spelling('tslint', 'line', `^tslint:disable-line:?${NAMES}`),
  spelling('tslint', 'onward', `^tslint:disable:?${NAMES}`),
  spelling('deno', 'file', `^deno-lint-ignore-file${RULES}`),
  spelling('deno', 'next', `^deno-lint-ignore${RULES}`),
  spelling('svelte', 'next', `^svelte-ignore${RULES}`),
  spelling('flow', 'next', `^\\$Flow(?:FixMe|ExpectedError|Ignore)${BRACKETS}`),
  spelling('coverage', 'next', /^(?:istanbul|c8|v8|node:coverage)\s(?:ignore|disable)\s?(?<rules>\w*)/.source),
  spelling('coverage', 'line', `${HASH}pragma:? no ?cover`),
  spelling('noqa', 'file', `^(?:ruff|flake8)\\s?[:=]\\s?noqa${CODES}`),
  spelling('noqa', 'onward', `^ruff:\\s?(?:disable|(?:file-)?ignore)${BRACKETS}`),
  spelling('noqa', 'line', `${HASH}noqa\\b${CODES}`),
  spelling('mypy', 'file', /^(?:mypy|pyright):\s?(?!ignore(?![\w-])|strict)(?<rules>.+)/.source),
  spelling('mypy', 'line', `${HASH}(?:type|pyright|ty|pyrefly):\\s{0,9}ignore\\b${BRACKETS}`),
  spelling('pylint', 'onward', `${HASH}pylint:\\s{0,9}(?:skip-file|disable(?:-next|-all)?\\s?=?${NAMES})`),
  spelling('scanner', 'line', `${HASH}(?<rules>nosec|nosonar|nosemgrep|nopmd)\\b`),
  spelling('clang-tidy', 'next', `\\bNOLINTNEXTLINE${SCOPED}`),
  spelling('clang-tidy', 'onward', `\\bNOLINTBEGIN${SCOPED}`),
  spelling('nolint', 'line', `^(?:nolint|lint:(?:file-)?ignore)\\b${SCOPED}`),
  spelling('cppcheck', 'next', `^cppcheck-suppress${NAMES}`),
  spelling('shellcheck', 'next', `^shellcheck disable=${NAMES}`),
  spelling('other', 'onward', `^(?:rubocop:\\s?(?:disable|todo)|swiftlint:disable|phpcs:(?:ignore|disable))${NAMES}`),
  spelling('other', 'next', `^(?:@phpstan-ignore|@psalm-suppress|ignore(?:_for_file)?:(?= [a-z]+_))${NAMES}`),
];

/** Directives that are code, matched at the start of a line. */
export const IN_CODE: readonly Spelling[] = [
  spelling('gcc', 'onward', /^#\s*pragma\s+(?:GCC|clang)\s+diagnostic\s+(?:ignored|warning)\s*(?<rules>.*)/.source),
  spelling('gcc', 'onward', /^_Pragma\s*\(\s*"(?:GCC|clang)\s+diagnostic\s+ignored\s*(?<rules>.*)/.source),
  spelling('gcc', 'file', /^#\s*pragma\s+(?:GCC|clang)\s+system_header/.source),
  spelling('msvc', 'onward', /^#\s*pragma\s+warning[\s(]+(?:disable|suppress)(?<rules>.*)/.source),
  spelling('rust', 'file', `^#!\\[(?:allow|expect)${SCOPED}`),
  spelling('rust', 'next', `^#\\[(?:allow|expect)(?=\\()${SCOPED}`),
  spelling('java', 'next', `^@Suppress(?:Warnings)?(?=\\()${SCOPED}`),
  spelling('mypy', 'next', /^@(?:typing\.)?no_type_check\b/.source),
];

export const CLOSES =
  /^(?:\w+lint[-:] ?enable|biome-ignore-end|NOLINTEND|(?:ruff|rubocop):\s?enable|#\s*pragma.*\b(?:pop|restore)\b)/i;

/** Every spelling holds one of these, so a file without any need not be parsed. */
export const HINT =
  /@ts-|@vue-|<!--|lint|ignore|global|exported|through|no.default|noqa|ruff|mypy|pyright|pragma|suppress|nos[eo]|nopmd|disable|rubocop|\$Flow|allow\(|expect\(|no_type_check/i;
