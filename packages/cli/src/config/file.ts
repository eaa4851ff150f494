import { RalphError } from '@ralph/core';
import { closest, excerpt, MB, readText } from '@ralph/core/internal';
import { parse, TomlError } from 'smol-toml';
import { kebab } from './options.js';
import { type Config, configSchema } from './schema.js';

const KEYS = Object.keys(configSchema.shape);

/** A key is its flag's name. Letter case, `_` for `-` and a plural are forgiven. */
export function readConfigFile(path: string): Config {
  const text = readText(path, MB);
  if (text === undefined) throw new RalphError('invalid-option', `${path} is not a text file of at most 1 MB.`);
  const values = new Map<string, unknown>();
  for (const [given, value] of Object.entries(parseToml(text, path))) {
    const key = keyFor(given, path);
    if (values.has(key))
      throw new RalphError('invalid-option', `${path} sets ${kebab(key)} twice, in two spellings. Remove one.`);
    values.set(key, value);
  }
  return checkConfig(Object.fromEntries(values), (key) => `${kebab(key)} in ${path}`);
}

export function checkConfig(values: Record<string, unknown>, nameOf: (key: string) => string): Config {
  const { data, error } = configSchema.safeParse(values);
  if (data) return data;
  const problems = error.issues.map(({ path: [key = ''], message }) => {
    const got = excerpt(JSON.stringify(values[String(key)]) ?? '', 200);
    return `${nameOf(String(key))} ${message.startsWith('must') ? message : `is wrong: ${message}`} (got ${got}).`;
  });
  throw new RalphError('invalid-option', problems.join('\n'));
}

function parseToml(text: string, path: string): Record<string, unknown> {
  try {
    // Word processors and web pages leave no-break spaces, which TOML does not take for spaces.
    return parse(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '));
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause;
    throw new RalphError(
      'invalid-option',
      `${path}:${cause.line}: ${excerpt(cause.message, 800)}${hintFor(text, cause.line)}`,
      { cause },
    );
  }
}

function hintFor(text: string, line: number): string {
  if (text.includes('\0')) return '\nThe file holds NUL bytes. Save it as UTF-8.';
  const source = text.split(/\r\n?|\n/)[line - 1] ?? '';
  if (/[“”‘’]/.test(source)) return '\nReplace the curly quotes with straight ones.';
  if (/"[^"]*\\/.test(source))
    return "\nA backslash escapes within double quotes. Write a Windows path in single quotes: 'C:\\path'.";
  return /=\s*[^\s"'[]/.test(source) ? '\nText goes in quotes: key = "value".' : '';
}

function keyFor(given: string, path: string): string {
  const bare = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');
  const key = KEYS.find((name) => bare(name) === bare(given)) ?? KEYS.find((name) => `${bare(name)}s` === bare(given));
  if (key) return key;
  const meant = bare(given) === 'nocompare' ? 'compare = false' : closest(given, KEYS.map(kebab));
  const hint = meant
    ? `Did you mean ${meant}?`
    : 'Keys are the flags of `ralph converge --help`, at the top of the file.';
  throw new RalphError('invalid-option', `Unknown key ${given} in ${path}. ${hint}`);
}
