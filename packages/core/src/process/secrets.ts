import { escape as escapeUrl, unescape as unescapeUrl } from 'node:querystring';
import type { Environment } from './environment.js';

export const REDACTED = '[redacted]';

const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
/** Such as `PGPASSWORD`, which often holds `postgres`. Plain words are hidden only under one of the names above. */
const LOOSE_NAME =
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|_PASS|_PWD|_PAT|__AUTH|WEBHOOK(_URL)?)$|(^|_)(SECRETS?|PASSWORD|(API|PRIVATE|ACCESS)_?KEYS?|BEARER)(_|$)/i;
/** Such a variable says where a key is, or how it is used. */
const POINTER = /_(FILE|PATH|DIR|NAME|ID|ARN|HEADER|REGION|ENDPOINT|(?<!WEBHOOK_)UR[LI]|TTL_MS)$/i;
const SHAPES = [
  /(sk|glpat|xox[abeprs])-[\w-]{20,}/,
  /(gh[pousr]|github_pat)_\w{30,}/,
  /AIza[\w-]{30,}/,
  /A[KS]IA[A-Z\d]{16}\b/,
  /[rs]k_live_\w{20,}/,
  /npm_[A-Za-z\d]{36}/,
  /(?<=PRIVATE KEY-----(?:\s|\\[nr]){1,20})[A-Za-z\d+/]{60,}=*(?:(?:\s|\\[nr])+[A-Za-z\d+/]{16,}=*)*/,
];
/** A key starts a word, or follows a colour code or an escape such as JSON's `\n`. */
const SECRET_SHAPE = new RegExp(
  String.raw`(?:\b|(?<=\[[\d;]{0,20}m|\\[nrt]))(?:${SHAPES.map(({ source }) => source).join('|')})`,
  'g',
);
const SECRET_ARGUMENT = /((?:_API_KEY|_TOKEN|_SECRET)=|--api-key[= ])['"]?(?!\$)[\w.-]{8,}['"]?/g;
/** Such as the class name `sk-fading-circle-wrapper`. */
const WORDS = /^[a-z]+(-[a-z]{1,15}){2,}$/;
const URL_PASSWORD =
  /\b(?<scheme>[a-z][a-z\d+]{1,20}):\/\/(?<user>[^\s:/?#"'`]{0,200}):(?<password>[^\s/"'`]{1,500})@(?<host>[\w.-]*)/gi;
const URL_PARAMETER = /([?&;](?:\w{0,20}(?:token|password|secret|api_?key)|pwd|sig)=)([\w.~%+/-]{8,}=*)(?![\w(])/gi;
const PLACEHOLDER =
  /^([$<{[%].*[>}\]%]|\$[A-Z_]+|%s|[*x.]+|(my|your)?[_-]?(pass(word|wd)?|pwd?|secret|token)|x-oauth-basic)$|\$\{/i;
const LOCAL_HOST = /^([^.]*|127\..*|0\.0\.0\.0|(.*\.)?(example(\.\w+)?|test|local(host)?))$/i;

/** Where `oneLine` and `excerpt` have cut a text. */
const CUT = /(\n\[… \d+ characters left out …\]\n|…)/;
const SHORTEST = { secret: 8, line: 16 };

/** Fields that name a file, a ref or a case. Ralph finds things by them, and a password may well be a word in a path. */
const NAMES = new Set(
  'type time run kind outcome status id stamp file files runtimeFiles folder branch ref base commit attempt'.split(' '),
);

/** A copy of plain data with every text in it redacted. Events and stored state all pass through here. */
export function redactData<T extends object>(data: T, redact = redactor()): T {
  const copy = structuredClone(data);
  const visit = (node: object): void => {
    for (const [key, value] of Object.entries<unknown>({ ...node })) {
      if (NAMES.has(key)) continue;
      if (typeof value === 'string') Reflect.set(node, key, redact(value));
      else if (typeof value === 'object' && value !== null) visit(value);
    }
  };
  visit(copy);
  return copy;
}

/** Keys that are not in the environment, such as those of a carried `.env`. They stay known until the process ends. */
const remembered = new Set<string>();

export function rememberKeys(keys: readonly string[]): void {
  for (const key of keys) remembered.add(key);
}

/** The keys in the environment, and those that were remembered. */
export function knownKeys(env: Environment = process.env): string[] {
  return [...new Set([...Object.entries(env).flatMap(([name, value]) => keysOf(name, value)), ...remembered])];
}

/** What looks secret in a variable: its whole value, by its name, or a part of it, by its shape or its place in a URL. */
export function keysOf(name: string, value = ''): string[] {
  const isNamed = SECRET_NAME.test(name) || (LOOSE_NAME.test(name) && !POINTER.test(name) && /[^a-z_-]/.test(value));
  const passwords = [...value.matchAll(URL_PASSWORD)].filter(isRealPassword).flatMap(({ groups = {} }) => {
    const { password = '', host } = groups;
    // A short password could be any word, so it is known only by its place.
    return password.length < SHORTEST.secret ? `:${password}@${host}` : [password, unescapeUrl(password)];
  });
  const parameters = [...value.matchAll(URL_PARAMETER)].map(([, , secret = '']) => secret);
  const keys = [...(isNamed && value.length >= SHORTEST.secret ? [value] : []), ...passwords, ...parameters];
  return [...new Set([...keys, ...(value.match(SECRET_SHAPE) ?? []).filter((key) => !WORDS.test(key))])];
}

/** Whether a variable holds a key, so that only those who need it should get it. */
export function holdsKey(name: string, value: string | undefined): boolean {
  return keysOf(name, value).length > 0;
}

/** What is a key by its shape alone, in text such as source code, where examples and local addresses are common. */
export function keysShapedIn(text: string): string[] {
  const urls = [...text.matchAll(URL_PASSWORD)].filter(
    (url) => isRealPassword(url) && !LOCAL_HOST.test(url.groups?.host ?? ''),
  );
  return [
    ...(text.match(SECRET_SHAPE) ?? []).filter((key) => !WORDS.test(key) && !key.endsWith('EXAMPLE')),
    ...urls.map(({ groups = {} }) => `:${groups.password}@${groups.host}`),
  ];
}

/** Hides the known keys, and text shaped like a key, before it is shown or stored. */
export function redactor(env: Environment = process.env): (text: string) => string {
  let [secrets, seen]: [string[], number] = [[], -1];
  return (text) => {
    // A journal is opened before the carried files are read. The longest key goes first, since it may hold another.
    if (seen !== remembered.size) {
      secrets = knownKeys(env)
        .flatMap(formsOf)
        .sort((a, b) => b.length - a.length);
      seen = remembered.size;
    }
    const whole = secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), withoutUrlPasswords(text));
    return redactShapes(secrets.reduce(withoutCutEnds, whole));
  };
}

/** Gives the same in every environment, so its result can serve as a name. */
export function redactShapes(text: string): string {
  return withoutUrlPasswords(text)
    .replace(SECRET_SHAPE, REDACTED)
    .replace(SECRET_ARGUMENT, `$1${REDACTED}`)
    .replace(URL_PARAMETER, `$1${REDACTED}`);
}

function withoutUrlPasswords(text: string): string {
  return text.replace(URL_PASSWORD, (url: string, scheme: string, user: string, password: string, host: string) =>
    isRealPassword({ groups: { scheme, user, password } }) ? `${scheme}://${user}:${REDACTED}@${host}` : url,
  );
}

/** `postgres://postgres:postgres@db` holds no secret, and neither does a template. */
function isRealPassword({ groups = {} }: { groups?: Record<string, string> | undefined }): boolean {
  const { scheme, user, password = '' } = groups;
  const isStock = /^[a-z_]+$/.test(password) && (password === user || password === scheme);
  return !isStock && !PLACEHOLDER.test(password);
}

/** A key may be quoted in JSON or in a URL, and one of many lines may be indented or joined. */
export function formsOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  const ownLines = lines.filter((line) => line.length >= SHORTEST.line && !line.startsWith('-----'));
  return [...new Set([value, JSON.stringify(value).slice(1, -1), escapeUrl(value), ...ownLines])];
}

/** A text that was shortened may have been cut in the middle of a key. */
function withoutCutEnds(text: string, secret: string): string {
  if (!text.includes('…')) return text;
  const hide = (piece: string, at: number, pieces: readonly string[]): string => {
    const from = at > 0 ? overlap(secret, piece) : 0;
    const to = piece.length - (at < pieces.length - 1 ? overlap(piece, secret) : 0);
    return `${from > 0 ? REDACTED : ''}${piece.slice(from, to)}${to < piece.length ? REDACTED : ''}`;
  };
  return text.split(CUT).map(hide).join('');
}

/** The length of the longest end of `left` that `right` begins with, or 0 if that is too short to tell anything. */
function overlap(left: string, right: string): number {
  for (let length = Math.min(left.length, right.length); length >= SHORTEST.secret; length--)
    if (left.endsWith(right.slice(0, length))) return length;
  return 0;
}
