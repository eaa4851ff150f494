import type { Environment } from './environment.js';

export const REDACTED = '[redacted]';

const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
/** Such as `PGPASSWORD`, which often holds `postgres`. Plain words are hidden only under one of the names above. */
const LOOSE_NAME = /(TOKEN|SECRET|PASSWORD|PASSWD|_PASS)$/i;
const SHAPES = [
  /(sk|glpat|xox[abeprs])-[\w-]{20,}/,
  /(gh[pousr]|github_pat)_\w{30,}/,
  /AIza[\w-]{30,}/,
  /A[KS]IA[A-Z\d]{16}\b/,
  /[rs]k_live_\w{20,}/,
  /npm_[A-Za-z\d]{36}/,
];
/** A key starts a word, or follows a colour code or an escape such as JSON's `\n`. */
const SECRET_SHAPE = new RegExp(
  String.raw`(?:\b|(?<=\[[\d;]{0,20}m|\\[nrt]))(?:${SHAPES.map(({ source }) => source).join('|')})`,
  'g',
);
const SECRET_ARGUMENT = /((?:_API_KEY|_TOKEN|_SECRET)=|--api-key[= ])['"]?(?!\$)[\w.-]{8,}['"]?/g;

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

/** Hides the keys in the environment, and text shaped like a well-known key, before it is shown or stored. */
export function redactor(env: Environment = process.env): (text: string) => string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) => (isSecret(name, value) ? formsOf(value) : []));
  return (text) => {
    const whole = secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
    return secrets
      .reduce(withoutCutEnds, whole)
      .replace(SECRET_SHAPE, REDACTED)
      .replace(SECRET_ARGUMENT, `$1${REDACTED}`);
  };
}

function isSecret(name: string, value: string): boolean {
  return (
    value.length >= SHORTEST.secret && (SECRET_NAME.test(name) || (LOOSE_NAME.test(name) && /[^a-z_-]/.test(value)))
  );
}

/** A key may be quoted in JSON, and one of many lines may be indented or joined. */
function formsOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  return [
    ...new Set([value, JSON.stringify(value).slice(1, -1), ...lines.filter(({ length }) => length >= SHORTEST.line)]),
  ];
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
