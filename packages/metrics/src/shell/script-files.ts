import { dirname, sep } from 'node:path';

/** How one kind of script writes the few things that decide which files it runs. */
interface Dialect {
  /** Comments, and what joins a line to the next. */
  noise: RegExp;
  ownFolder: RegExp;
  /** Gives a variable's name and its value. */
  assignment: RegExp;
  variable: RegExp;
  /** Turns what is left into commands that `parseShell` can split. */
  rewrites: readonly (readonly [RegExp, string])[];
}

const BATCH: Dialect = {
  noise: /^[ \t@]*(?:rem\b|::).*|\^\r?\n/gim,
  ownFolder: /%~dp0/gi,
  assignment: /\bset[ \t]+"?(\w+)=([^"\r\n&]*)/gi,
  variable: /[%!](\w+)[%!]/g,
  rewrites: [
    [/(^|[&|(])[ \t]*@/gm, '$1'],
    [
      /\bif[ \t]+(?:\/i[ \t]+)?(?:not[ \t]+)?(?:(?:exist|defined|errorlevel)[ \t]+\S+|\S+?[ \t]*(?:==|equ|neq|[lg][ste][srq])[ \t]*\S+)/gi,
      '\n',
    ],
    [/\bfor[ \t][^(\n]*\([ \t]*['`](.*)['`][ \t]*\)/gi, '\n$1\n'],
    [/\bstart[ \t]+(?:"[^"\n]*"[ \t]+)?(?:\/\w+[ \t]+)*|\b(?:call|do|else)[ \t]/gi, '\n'],
    [/\^|'/g, ''],
  ],
};

const POWERSHELL: Dialect = {
  noise: /<#[^]*?#>|`\r?\n/g,
  ownFolder: /\$\(\$PSScriptRoot\)|\$\{?PSScriptRoot\}?/gi,
  assignment: /^[ \t]*\$(\w+)[ \t]*=[ \t]*["']([^"'\r\n]*)["'][ \t\r]*$/gm,
  variable: /\$\{?(\w+)\}?/g,
  rewrites: [[/\$[\w:]+[ \t]*=|[{}]/g, '\n']],
};

const SH: Dialect = {
  noise: /\\\r?\n/g,
  ownFolder: /\$\((?:cd "?\$\()?dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)(?:"? *(?:&&|;) *pwd\))?/g,
  assignment: /^[ \t]*(?:export )?(\w+)=["']?([^"'\s]*)["']?[ \t\r]*$/gm,
  variable: /\$\{?(\w+)\}?/g,
  rewrites: [],
};

const JOIN_PATH =
  /\(?Join-Path[ \t]+(?:-Path[ \t]+)?["']?([^"'\s]+)["']?[ \t]+(?:-ChildPath[ \t]+)?["']?([^"'\s)]+)["']?\)?/gi;
/** Stands for the script's own folder while the rest is read. */
const HERE = '\u{e000}';
/** As much as `parseShell` reads. */
const LONGEST = 20_000;
/** Room for a path. Without a limit, a variable that holds itself twice would double with each line. */
const LONGEST_VALUE = 300;

/**
 * A batch file, a PowerShell script or a shell script as one command line, with its own folder and its plain variables
 * filled in. It tells which files the script may run, not in which order. Undefined for any other file.
 */
export function asCommandLine(path: string, text: string): string | undefined {
  const dialect = dialectOf(path, text);
  if (!dialect) return undefined;
  const values = new Map<string, string>();
  const fill = (part: string): string =>
    part
      .replace(dialect.variable, (whole, name: string) => values.get(name.toLowerCase()) ?? whole)
      .slice(0, LONGEST)
      .replace(JOIN_PATH, '"$1/$2"');
  const lines = text.slice(0, LONGEST).replace(dialect.noise, ' ').replace(dialect.ownFolder, `${HERE}/`).split('\n');
  const filled = lines.map((written) => {
    const line = fill(written);
    for (const [, name = '', value = ''] of line.matchAll(dialect.assignment))
      values.set(name.toLowerCase(), value.slice(0, LONGEST_VALUE));
    return line;
  });
  const line = dialect.rewrites.reduce(
    (rest, [from, to]) => rest.replace(from, to),
    filled.join('\n').slice(0, LONGEST),
  );
  return withFolder(dialect === SH ? line : line.replaceAll('\\', '/'), dirname(path).replaceAll(sep, '/'));
}

/** The folder's path may hold spaces and brackets, so it is quoted wherever the script did not quote it. */
function withFolder(line: string, folder: string): string {
  return line.replace(/"[^"\n]*"|'[^'\n]*'|\u{e000}/gu, (part) =>
    part === HERE ? `"${folder}"` : part.replaceAll(HERE, () => folder),
  );
}

function dialectOf(path: string, text: string): Dialect | undefined {
  if (/\.(?:cmd|bat)$/i.test(path)) return BATCH;
  if (/\.psm?1$/i.test(path)) return POWERSHELL;
  return /\.(?:ba|z)?sh$/.test(path) || /^#!.*\b(?:ba|z|da)?sh\b/.test(text) ? SH : undefined;
}
