import { expect, onTestFinished, test, vi } from 'vitest';
import { createWire } from '../../packages/metrics/src/evidence/sandbox/guest/wire.ts';
import { Lender } from '../../packages/metrics/src/evidence/sandbox/lender.ts';
import { evidenceFor, platform, runsIn } from './attempt.js';

/** Each function is a paragraph of one file. */
const evidenceOn = (...functions) => evidenceFor({ 'a.ts': `${functions.join('\n\n')}\n` }, platform);
const runs = async (...functions) => runsIn(await evidenceOn(...functions));
const details = async (...functions) =>
  (await evidenceOn(...functions)).filter(({ kind }) => kind !== 'api').map(({ kind, detail }) => `${kind} ${detail}`);

test('URLs, headers and encodings are the real ones', async () => {
  expect(
    await runs(
      `export const q = (p: URLSearchParams) => «p.has('q') ? p.get('q').trim() : ''→p.get('q')?.trim() ?? ''»;`,
      `export const etag = (h: Headers) => «h.has('ETag') ? h.get('etag').length : 0→h.get('ETag')?.length ?? 0»;`,
      `export const sort = (url: URL) => url.searchParams.get('sort') «??→||» 'name';`,
      `export function paged(text: string, page?: number) { const url = new URL(text); url.searchParams.set('page', «page→String(page)»); return url; }`,
      `export function tag(url: URL, name?: string) { url.hash = name«→ ?? ''»; }`,
      `export const bytes = (text?: string) => btoa(new TextDecoder().decode(new TextEncoder().encode(text«→ ?? ''»)));`,
      `export function all(p: URLSearchParams) { const found: string[] = []; p.forEach((value, key) => found.push(«key→value»)); return found; }`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "a.ts:1 agrees",
      "a.ts:3 agrees",
      "a.ts:5 differs: sort(new URL('https://example.com/?' + new URLSearchParams([['sort', '']]))) ⇒ '' ⇒ 'name'",
      "a.ts:7 agrees",
      "a.ts:9 differs: const url = new URL('https://example.com/'); tag(url) ⇒ url is new URL("https://example.com/#undefined") ⇒ url is new URL("https://example.com/")",
      "a.ts:11 agrees",
      "a.ts:13 differs: all(new URLSearchParams([['a', '']])) ⇒ ['a'] ⇒ ['']",
    ]
  `);
});

test('Node lends only what its classes declare, and takes no large request', () => {
  const wire = createWire(
    (value) => value.handle,
    (handle) => ({ handle }),
  );
  const lender = new Lender(() => 'UTC');
  const lend = (name, ...args) => wire.read(lender.lend(wire.write([name, args])));
  const { value: url } = lend('new', 'URL', 'https://example.com/a');
  expect(lend('get', url, 'pathname')).toEqual({ kind: 'value', value: '/a' });
  expect(lend('get', url, 'constructor')).toMatchObject({ kind: 'error', message: 'constructor is not available' });
  expect(lend('btoa', 'a'.repeat(1e6))).toEqual({ kind: 'too large' });
});

test.each(['UTC', 'Asia/Tokyo'])('locales and time zones are those of the trial, on a machine in %s', async (zone) => {
  vi.stubEnv('TZ', zone);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(
    await runs(
      `export const hour = (at: Date) => at.«getHours→getUTCHours»();`,
      `export const shown = (n: number, digits?: number) => n.toLocaleString('en-US', { minimumFractionDigits: digits «??→||» 2 });`,
      `export const plain = (n: number) => (n * 1000).toLocaleString(«→'en-US'»);`,
      `export const noon = () => «new Date(2024, 0, 15, 12)→new Date('2024-01-15T12:00')»;`,
      `export const day = () => «new Date(2024, 0, 15)→new Date('2024-01-15')»;`,
      `export function start(at: Date) { «at.setHours(0, 0, 0, 0); return at→return new Date(at.setHours(0, 0, 0, 0))».toString(); }`,
      `export const date = (at: Date) => «at.toLocaleDateString()→new Intl.DateTimeFormat().format(at)»;`,
      `export const sorted = () => ['a', 'B'].sort(«(a, b) => a.localeCompare(b)→»);`,
    ),
  ).toEqual([
    "a.ts:1 differs: hour(new Date('2024-01-15')) // where the time zone is Pacific/Honolulu ⇒ 14 ⇒ 0",
    "a.ts:3 differs: shown(1, 0) ⇒ '1' ⇒ '1.00'",
    "a.ts:5 differs: plain(1) // where the locale is de-DE ⇒ '1.000' ⇒ '1,000'",
    'a.ts:7 agrees',
    'a.ts:9 differs: day() // where the time zone is Pacific/Honolulu ⇒ new Date(1705312800000) ⇒ new Date(1705276800000)',
    'a.ts:11 agrees',
    'a.ts:13 agrees',
    "a.ts:15 differs: sorted() // where the locale is en-US ⇒ ['a', 'B'] ⇒ ['B', 'a']",
  ]);
});

test('lists and strings outgrow the constants of the change', async () => {
  expect(
    await runs(
      `export const total = (prices: number[]) => prices«→.slice(0, 5)».reduce((a, b) => a + b, 0);`,
      `const MOST = 1000;\nexport const count = (rows: { id: string }[]) => «rows.length→Math.min(rows.length, MOST)»;`,
      `export const title = (text: string) => text«→.slice(0, 80)»;`,
      `export const size = (tags: Set<string>) => «tags.size→[...tags].slice(0, 12).length»;`,
      `export const head = (all?: string[]) => «all ? all.slice(0, 50) : []→all?.slice(0, 50) ?? []»;`,
      `export const squares = () => Array.from({ length: 120 }, (_, at) => «at→(at < 110 ? at : 0)»);`,
      `export const rate = (n?: number) => (n === undefined« || Number.isNaN(n)→» ? 0 : n);`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "a.ts:1 differs: total([...Array.from({ length: 5 }, (_, at) => at + 1), 1]) ⇒ 16 ⇒ 15",
      "a.ts:4 differs: count([...Array.from({ length: 1000 }, (_, at) => ({ id: 'a' })), { id: 'a' }]) ⇒ 1001 ⇒ 1000",
      "a.ts:6 differs: title('a'.repeat(80) + 'a') ⇒ 'a'.repeat(81) ⇒ 'a'.repeat(80)",
      "a.ts:8 differs: size(new Set([...Array.from({ length: 12 }, (_, at) => 'a' + at), 'a'])) ⇒ 13 ⇒ 12",
      "a.ts:10 agrees",
      "a.ts:12 untested",
      "a.ts:14 differs: rate(NaN) ⇒ 0 ⇒ NaN",
    ]
  `);
});

test('what leads up to a throw is compared, unless that was a crash', async () => {
  expect(
    await details(
      `export function port(n: number) { if (n < 1) { console.error('bad', «n→{ n }»); throw new Error('bad'); } }`,
      `export function take(box: { left: number }) { if (box.left < 1) { «box.left = 0; →»throw new Error('empty'); } }`,
      `export function find(n: number) { if (n < 1) throw new «RangeError→Error»('none'); }`,
      `export function size(text?: string) { «→if (text === undefined) throw new Error('no text'); »return text.length; }`,
      `export function send(text?: string) { «→if (text === undefined) throw new Error('no text'); »console.log('sending'); return text.length; }`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "differs \`port\` makes other calls.",
      "differs \`take\` leaves \`box\` in another state.",
      "untested \`find\` differs in how it fails, \`find(0)\`: before, throws RangeError: none; after, throws Error: none.",
      "agrees \`size\` behaved the same in 6 trials that reached the change.",
      "untested \`send\` differs in how it fails, \`send()\`: before, calls console.log('sending'); after, makes no such call.",
    ]
  `);
});

test('a difference that rests on what a mock makes up accuses nothing', async () => {
  expect(
    await details(
      `import type { IncomingMessage } from 'node:http';\nimport { readFileSync } from 'node:fs';`,
      `export const route = (req: IncomingMessage) => «req.url→(req.url || '/')».split('?')[0];`,
      `export const role = (el: Element) => (el.hasAttribute('role') ? «el.getAttribute('role')→(el.getAttribute('role') ?? '')».trim() : '');`,
      `interface Cache { has(key: string): boolean; get(key: string): string | undefined }\nexport const cached = (cache: Cache) => «cache.has('k') ? cache.get('k').trim() : ''→cache.get('k')?.trim() ?? ''»;`,
      `export const id = (el: HTMLElement) => el.closest<HTMLElement>('[data-row-id]')!.dataset.rowId«→?».trim();`,
      `export const name = (el: Element) => «el.getAttribute('id') || ''→el.id»;`,
      `export function count(el: HTMLElement, n: number) { el.textContent = «n→String(n)»; }`,
      `export function read(file?: string) { «→if (file === undefined) throw new Error('no file'); »return readFileSync(file, 'utf8'); }`,
      `export function stop(timer?: number) { «→if (timer !== undefined) »window.clearInterval(timer); }`,
      `export function pick(el: Element) { «→if (el instanceof HTMLElement) »el.focus(); }`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "untested \`route\` differs if the platform is in a state that it may never be in, \`route({ url: undefined })\`: before, throws TypeError: cannot read property 'split' of undefined; after, '/'.",
      "untested \`role\` differs if a mock gives answers that the real thing may not give together, \`role({ hasAttribute: () => true, getAttribute: () => null })\`: before, throws TypeError: cannot read property 'trim' of null; after, ''.",
      "untested \`cached\` differs if a mock gives answers that the real thing may not give together, \`cached({ has: () => false, get: () => {} })\`: before, calls cache.has('k'); after, calls cache.get('k').",
      "untested \`id\` differs if a mock gives answers that the real thing may not give together, \`id({ closest: () => ({ dataset: { rowId: undefined } }) })\`: before, throws TypeError: cannot read property 'trim' of undefined; after, undefined.",
      "untested \`name\` differs in what it asks of the platform, which may come to the same, \`name({ getAttribute: () => null, id: 'a' })\`: before, ''; after, 'a'.",
      "untested \`count\` differs only in what it passes to a mock, which may not matter, \`count({}, 1)\`: before, sets el.textContent = 1; after, sets el.textContent = '1'.",
      "untested \`read\` differs only in what it passes to a mock, which may not matter, \`read() // where fs.readFileSync() is 'a'\`: before, 'a'; after, throws Error: no file.",
      "untested \`stop\` differs only in what it passes to a mock, which may not matter, \`stop()\`: before, calls clearInterval(); after, makes no such call.",
      "untested \`pick\` could not be compared: it now relies on \`instanceof HTMLElement\`, which could not be run.",
    ]
  `);
});

test('what only the real platform knows leaves the code untested', async () => {
  const functions = [
    `import { readFileSync } from 'node:fs';\nimport type { IncomingMessage } from 'node:http';\nexport function draw(canvas: HTMLCanvasElement) { canvas.getContext('2d')«→?».save(); }`,
    `export const body = (chunk: Buffer) => '' + chunk«→.toString('utf8')»;`,
    `export const client = (req: IncomingMessage) => «(req.headers['x-client'] ?? '')→String(req.headers['x-client'] ?? '')».trim();`,
    `export const watch = (seen: () => void) => new IntersectionObserver((entries) => entries[0]«→?».isIntersecting && seen());`,
    `export function why() { try { readFileSync('a'); } catch (error) { return error.code«→ ?? 'unknown'»; } }`,
    `export function go(to: string) { window.location«→.href» = to; }`,
    `export function set(port: number) { process.env.PORT = «port→String(port)»; }`,
    `export const since = (p: URLSearchParams, at: Date) => p.set('since', «at→at.toString()»);`,
    `export const known = () => «['en']→Intl.Collator.supportedLocalesOf(['en'])»;`,
    `export function mark(load: () => { seen?: number }) { load().seen = «1→2»; }`,
  ];
  expect(await runs(...functions)).toEqual(functions.map((_, at) => `a.ts:${3 + 2 * at} untested`));
});

test('a stack trace is the same wherever its lines are', async () => {
  const text = `export function run(work: () => void) { try { work(); } catch (error) { console.error(«error.stack→error.stack ?? ''»); } }`;
  expect(await runs(`«→\n\n»${text}`)).toEqual(['a.ts:3 agrees']);
});

test('a wrong fix on the platform still has its witness, and look-ups may move', async () => {
  expect(
    await runs(
      `export function close() { document.getElementById('box')«→?».remove(); }`,
      `export const theme = () => localStorage.getItem('theme') «??→||» 'light';`,
      `export const label = (input: HTMLInputElement) => input.value«→ || 'none'»;`,
      `export const row = (el: HTMLElement) => Number(el.dataset.row«→ ?? 0»);`,
      `export function link(el: Element) { return el.getAttribute(«'href'→'src'»); }`,
      `export function main() { if (!process.argv[2]) process.exit(1); return process.argv[2]«→?».length; }`,
      `export function swap() { «document.body.append(document.querySelector('a')!.id); const b = document.querySelector('b')→const b = document.querySelector('b'); document.body.append(document.querySelector('a')!.id)»; return b; }`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "a.ts:1 swallows: close() // where document.getElementById("box") is null ⇒ throws TypeError ⇒ undefined",
      "a.ts:3 differs: theme() // where localStorage.getItem("theme") is '' ⇒ '' ⇒ 'light'",
      "a.ts:5 differs: label({ value: '' }) ⇒ '' ⇒ 'none'",
      "a.ts:7 differs: row({ dataset: { row: undefined } }) ⇒ NaN ⇒ 0",
      "a.ts:9 differs: link({ getAttribute: () => null }) ⇒ calls el.getAttribute('href') ⇒ calls el.getAttribute('src')",
      "a.ts:11 agrees",
      "a.ts:13 agrees",
    ]
  `);
});
