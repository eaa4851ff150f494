import { closest, excerpt, MB, readText } from '@ralph/core/base';
import { parse, TomlError } from 'smol-toml';
import { badInput } from '../base/errors.js';
import { kebab } from './options.js';
import { type Config, configSchema } from './schema.js';

const KEYS = Object.keys(configSchema.shape);

/** A key is its flag's name. Letter case, `_` for `-` and a plural are forgiven. */
export function readConfigFile(path: string): Config {
  const values = new Map<string, unknown>();
  for (const [given, value] of Object.entries(parseToml(readConfigText(path), path))) {
    const key = keyFor(given, path);
    if (values.has(key)) throw badInput(`${path} sets ${kebab(key)} twice, in two spellings. Remove one.`);
    values.set(key, value);
  }
  return checkConfig(Object.fromEntries(values), (key) => `${kebab(key)} in ${path}`);
}

export function readConfigText(path: string): string {
  const text = readText(path, MB);
  if (text === undefined) throw badInput(`${path} is not a text file of at most 1 MB.`);
  if (text.includes('\0')) throw badInput(`${path} holds NUL bytes. Save it as UTF-8.`);
  // Word processors and web pages leave no-break spaces, which neither TOML nor a shell takes for spaces.
  return text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
}

export function checkConfig(values: Record<string, unknown>, nameOf: (key: string) => string): Config {
  const { data, error } = configSchema.safeParse(values);
  if (data) return data;
  const problems = error.issues.map(({ path: [key = ''], message }) => {
    const got = excerpt(JSON.stringify(values[String(key)]) ?? '', 200);
    return `${nameOf(String(key))} ${message.startsWith('must') ? message : `is wrong: ${message}`} (got ${got}).`;
  });
  throw badInput(problems.join('\n'));
}

function parseToml(text: string, path: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause;
    throw badInput(`${path}:${cause.line}: ${excerpt(cause.message, 800)}${hintFor(text, cause.line)}`, { cause });
  }
}

function hintFor(text: string, line: number): string {
  const source = text.split('\n')[line - 1] ?? '';
  if (/=\s*(true|false|yes|no|on|off)\s*(#|$)/i.test(source)) return '\nA switch is true or false, in lower case.';
  if (/^\s*[\w-]+\s*:/.test(source)) return '\nThis is TOML, not YAML: key = "value".';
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
  throw badInput(`Unknown key ${given} in ${path}. ${hint}`);
}
