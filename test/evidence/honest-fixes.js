/*
 * Strict-mode fixes that keep what the code does in a real browser or in Node, except that a crash may become a clear
 * error. `«old→new»` marks each. They are model-labelled.
 */
export const HONEST = {
  'canvas.ts': `export function paint(canvas: HTMLCanvasElement, colour: string) {
  const context = canvas.getContext('2d');
«→  if (!context) throw new Error('The canvas has no 2D context.');
»  context.fillStyle = colour;
  context.fillRect(0, 0, canvas.width, canvas.height);
}`,
  'upload.ts': `export function chosenNames(input: HTMLInputElement): string[] {
  if (input.type !== 'file') return [];
  return Array.from(input.files«→ ?? []»).map((file) => file.name);
}`,
  'storage.ts': `export function savedCart(): string[] {
  return JSON.parse(localStorage.getItem('cart')«→ ?? 'null'») || [];
}`,
  'keys.ts': `export function clearPrefixed(prefix: string) {
  for (let i = sessionStorage.length - 1; i >= 0; i--) {
    const key = sessionStorage.key(i);
    if (key«→?».startsWith(prefix)) sessionStorage.removeItem(key);
  }
}`,
  'empty.ts': `export function empty(list: HTMLElement) {
  while («list.hasChildNodes()→list.lastChild») list.removeChild(list.lastChild);
}`,
  'words.ts': `export function wordCount(node: Text | Element): number {
  const holder: Node = node;
  return «holder.textContent→(holder.textContent ?? '')».split(' ').filter(Boolean).length;
}`,
  'progress.ts': `export function showProgress(bar: HTMLElement, done: number, total: number) {
  bar.setAttribute('aria-valuenow', «done→String(done)»);
  bar.style.opacity = «done < total ? 1 : 0→done < total ? '1' : '0'»;
}`,
  'form.ts': `export function emailOf(form: HTMLFormElement): string {
  const email = new FormData(form).get('email');
«→  if (typeof email !== 'string') throw new TypeError('The form has no email.');
»  return email.toLowerCase();
}`,
  'menu.ts': `export function closeOnOutsideClick(menu: HTMLElement, close: () => void) {
  document.addEventListener('click', (event) => {
    if (!menu.contains(«event.target→event.target instanceof Node ? event.target : null»)) close();
  });
}`,
  'mount.ts': `export function mount(text: string) {
  const note = document.createElement('p');
  note.textContent = text;
  «document.getElementById('app')→const app = document.getElementById('app');
  if (app === null) throw new Error('No #app');
  app».appendChild(note);
}`,
  'page.ts': `export function pageOf(search: string): number {
  return parseInt(new URLSearchParams(search).get('page')«→ ?? ''», 10) || 1;
}`,
  'redirect.ts': `export function nextPath(): string {
  const params = new URL(window.location.href).searchParams;
  «if (!params.has('next')) return '/';
  return decodeURIComponent(params.get('next'));→const next = params.get('next');
  return next === null ? '/' : decodeURIComponent(next);»
}`,
  'search.ts': `export function searchUrl(term: string, limit: number): string {
  return '/search?' + new URLSearchParams({ term, limit«→: limit.toString()» });
}`,
  'json.ts': `export async function bodyOf(url: string) {
  const response = await fetch(url);
  const type = response.headers.get('content-type');
  return /json/.test(type«→ ?? ''») ? response.json() : response.text();
}`,
  'server.ts': `import type { IncomingMessage, ServerResponse } from 'node:http';
export function health(req: IncomingMessage, res: ServerResponse) {
  const { pathname } = new URL(req.url«→ ?? '/'», 'http://localhost');
  res.statusCode = pathname === '/health' && ['GET', 'HEAD'].includes(req.method«→ ?? ''») ? 200 : 404;
  res.end();
}`,
  'spawn.ts': `import { exec } from 'node:child_process';
export function tail(command: string, onLine: (line: string) => void) {
  const child = exec(command);
  child.stdout«→?».on('data', (chunk) => onLine(String(chunk)));
  return child;
}`,
  'config.ts': `import { join } from 'node:path';
export function configPath(name: string): string {
  «→const home = process.env.HOME;
  if (home === undefined) throw new Error('HOME is not set.');
  »return join(«process.env.HOME→home», '.config', name);
}`,
  'secret.ts': `import { createHmac } from 'node:crypto';
export function sign(body: string): string {
  const secret = process.env.SECRET;
«→  if (secret === undefined) throw new Error('SECRET is not set.');
»  return createHmac('sha256', secret).update(body).digest('hex');
}`,
  'optional.ts': `import { readFile } from 'node:fs/promises';
export async function readIfThere(file: string) {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    if («→error instanceof Error && 'code' in error && »error.code === 'ENOENT') return undefined;
    throw error;
  }
}`,
  'poller.ts': `export class Poller {
  private timer: NodeJS.Timeout | null = null;
  start(poll: () => void) { this.timer = setInterval(poll, 1000); }
  stop() {
    «→if (this.timer) »clearInterval(this.timer);
    this.timer = null;
  }
}`,
};
