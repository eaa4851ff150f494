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
  'tabs.ts': `export function activate(tab: HTMLElement) {
  const panel = document.getElementById(tab.getAttribute('aria-controls')«→ ?? ''»);
  if (panel) panel.hidden = false;
  tab.classList.add('active');
}`,
  'drop.ts': `export function onDrop(event: DragEvent, add: (text: string) => void) {
  event.preventDefault();
  const text = event.dataTransfer«→?».getData('text/plain');
  if (text) add(text);
}`,
  'reader.ts': `export function textOf(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(«reader.result→typeof reader.result === 'string' ? reader.result : ''»);
    reader.readAsText(file);
  });
}`,
  'cells.ts': `export function cellTexts(row: HTMLTableRowElement): string[] {
  const texts: string[] = [];
  «for (let i = 0; i < row.cells.length; i++) texts.push(row.cells[i].innerText);→for (const cell of row.cells) texts.push(cell.innerText);»
  return texts;
}`,
  'shadow.ts': `export function decorate(host: HTMLElement, css: string) {
  «host.attachShadow({ mode: 'open' });
  host.shadowRoot→const root = host.attachShadow({ mode: 'open' });
  root».innerHTML = '<style>' + css + '</style>';
}`,
  'badge.ts': `export function badge(count: number): HTMLElement {
  const box = document.createElement('div');
  box.innerHTML = '<span class="count"></span>';
  const span = box.querySelector('.count');
  «→if (span) »span.textContent = count.toString();
  return box;
}`,
  'select.ts': `export function chosen(select: HTMLSelectElement): string {
  if (select.selectedIndex < 0) return '';
  return select.options[select.selectedIndex]«→?».text«→ ?? ''»;
}`,
  'frame.ts': `let frame: number | null = null;
export function schedule(draw: () => void) {
  «→if (frame !== null) »cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}`,
  'caret.ts': `export function beforeCaret(input: HTMLInputElement): string {
  return input.value.slice(0, input.selectionStart«→ ?? 0»);
}`,
  'visits.ts': `export function countVisit(): number {
  const visits = «+localStorage.getItem('visits')→Number(localStorage.getItem('visits'))» + 1;
  localStorage.setItem('visits', «visits→\`\${visits}\`»);
  return visits;
}`,
  'forward.ts': `export function forward(from: Headers, to: Headers) {
  for (const name of ['etag', 'vary']) {
    «if (from.has(name)) to.set(name, from.get(name));→const value = from.get(name);
    if (value !== null) to.set(name, value);»
  }
}`,
  'segment.ts': `export function fileName(url: URL): string {
  return url.pathname.split('/').pop()«→ ?? ''»;
}`,
  'filters.ts': `export function filters(params: URLSearchParams): Record<string, string> {
  const all: Record<string, string> = {};
  «for (const key of params.keys()) all[key] = params.get(key);→for (const key of params.keys()) all[key] = params.get(key) ?? '';»
  return all;
}`,
  'history.ts': `export function setPage(page: number) {
  const url = new URL(location.href);
  url.searchParams.set('page', «page→page.toString()»);
  history.replaceState(null, «null→''», url);
}`,
  'listen.ts': `import type { Server } from 'node:http';
export function announce(server: Server) {
  server.listen(0, () => {
    const address = server.address();
«→    if (address === null || typeof address === 'string') throw new Error('Not listening on a port.');
»    console.log('port', address.port);
  });
}`,
  'length.ts': `import type { IncomingMessage } from 'node:http';
export function isTooLarge(req: IncomingMessage, most: number): boolean {
  return parseInt(req.headers['content-length']«→ ?? ''», 10) > most;
}`,
  'stop.ts': `import type { ChildProcess } from 'node:child_process';
export function stop(child: ChildProcess) {
«→  if (child.pid === undefined) throw new Error('It never started.');
»  process.kill(child.pid, 'SIGTERM');
}`,
  'manifest.ts': `import { readFileSync } from 'node:fs';
import { join } from 'node:path';
export function versionIn(folder: string): string {
  return JSON.parse(readFileSync(join(folder, 'package.json')«→, 'utf8'»)).version;
}`,
  'lock.ts': `import { writeFileSync } from 'node:fs';
export function lock(file: string): boolean {
  try {
    writeFileSync(file, '', { flag: 'wx' });
    return true;
  } catch (error) {
    console.warn('Could not lock:', «error.message→error instanceof Error ? error.message : String(error)»);
    return false;
  }
}`,
  'cpu.ts': `import { cpus } from 'node:os';
export function machine(): string {
  const all = cpus();
  return all.length === 0 ? 'unknown' : all.length + ' x ' + «all[0].model→(all[0]?.model ?? 'unknown')»;
}`,
};
