// Remakes docs/images from one real run of tsc on examples/tutorial, with codefix and a scripted agent.
// Needs a build, tmux and Chromium.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../test/support/browser.js';

const COMMAND =
  'ralph converge --metric "tsc --noEmit --strict" --agent codefix --agent my-agent --branch ralph/strict';
const COLUMNS = 112;
const COLOURS = { 31: '#ff8a85', 32: '#56d07c', 33: '#e3b341', 36: '#6cc7e0' };

/** The agent tries a shortcut and then a wrong fix, so that the pictures show why each is rejected. */
const AGENT = `#!/usr/bin/env node
const fs = require('node:fs');
const edit = (file, from, to) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
fs.appendFileSync(__filename + '.calls', '.');
const call = fs.statSync(__filename + '.calls').size;
if (call === 1) edit('src/quote.ts', 'parcel.feePercent :', '(parcel.feePercent as any) :');
else if (call === 2) edit('src/quote.ts', "'feePercent' in parcel ? parcel.feePercent : 10", 'parcel.feePercent || 10');
else {
  edit('src/quote.ts', 'parcel.feePercent :', 'parcel.feePercent! :');
  edit('src/rates.ts', /  return .*\\(country\\)/, '  // BUG: for a country that has no rate, the postage is NaN\\n$&!');
}
console.log('Editing src/quote.ts');
setTimeout(() => console.log('Summary: keep a fee of 0, and note a missing rate'), 2000);
`;

const folder = mkdtempSync(join(tmpdir(), 'ralph-pictures-'));
const repo = join(folder, 'parcels');
const env = {
  PATH: [folder, resolve('node_modules/.bin'), process.env.PATH].join(delimiter),
  HOME: folder,
  LANG: 'C.UTF-8',
};
const run = (program, ...args) => execFileSync(program, args, { cwd: repo, env, encoding: 'utf8' });
const tmux = (...args) => run('tmux', '-S', join(folder, 'tmux'), ...args);

const browser = await launchBrowser();
try {
  cpSync('examples/tutorial', repo, { recursive: true });
  writeFileSync(join(folder, 'my-agent'), AGENT, { mode: 0o755 });
  symlinkSync(resolve('dist/ralph.js'), join(folder, 'ralph'));
  run('git', 'init', '--quiet', '--initial-branch', 'main');
  run('git', 'add', '--all');
  run('git', '-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', 'commit', '--message', 'Start');
  const screens = await watchRun();
  mkdirSync('docs/images', { recursive: true });

  const terminal = await browser.newPage();
  await terminal.setContent(terminalPage(screens));
  await terminal.locator('main').screenshot({ path: 'docs/images/terminal.png', omitBackground: true });

  run('ralph', 'report', '--out', join(folder, 'report.html'));
  const report = await browser.newPage({ viewport: { width: 1100, height: 980 } });
  await report.goto(pathToFileURL(join(folder, 'report.html')).href);
  await report
    .locator('.groups details')
    .first()
    .evaluate((group) => group.setAttribute('open', ''));
  // The picture ends above the iterations, which the other one shows.
  const { y } = await report.locator('#iterations').boundingBox();
  const clip = { x: 0, y: 0, width: 1100, height: Math.floor(y) };
  await report.screenshot({ path: 'docs/images/report.png', fullPage: true, clip });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}

/** The last screen on which the agent was at work, and the one at the end. */
async function watchRun() {
  tmux('new-session', '-d', '-x', String(COLUMNS), '-y', '50', `echo '$ ${COMMAND}'; ${COMMAND}; echo "exit $?"; cat`);
  try {
    let during = '';
    for (;;) {
      await sleep(50);
      const screen = tmux('capture-pane', '-p', '-e').trimEnd();
      if (screen.includes('░') && screen.includes('Editing')) during = screen;
      if (screen.endsWith('exit 0'))
        return [during, screen.slice(screen.lastIndexOf('\n', screen.indexOf('converged')), -6).trim()];
      if (/exit \d+$/.test(screen)) throw new Error(`The run did not converge:\n${screen}`);
    }
  } finally {
    tmux('kill-session');
  }
}

function terminalPage(screens) {
  const pane = `margin: 0; padding: 18px 22px; border-radius: 10px; background: #14181d; color: #e4e8ed; width: ${COLUMNS}ch`;
  const panes = screens.map(
    (screen) => `<pre style="${pane}; font: 15px/1.45 'DejaVu Sans Mono', monospace">${coloured(screen)}</pre>`,
  );
  return `<main style="display: inline-grid; gap: 8px">${panes.join('')}</main>`;
}

function coloured(screen) {
  const [first, ...rest] = screen.replaceAll('&', '&amp;').replaceAll('<', '&lt;').split('\u001b[');
  let [weight, colour] = ['', 'inherit'];
  const spans = rest.map((part) => {
    const end = part.indexOf('m');
    for (const code of part.slice(0, end).split(';').map(Number)) {
      if (code <= 2 || code === 22) weight = { 1: 'font-weight: bold', 2: 'opacity: .62' }[code] ?? '';
      if (code === 0 || (code >= 30 && code <= 39)) colour = COLOURS[code] ?? 'inherit';
    }
    return `<span style="color: ${colour}; ${weight}">${part.slice(end + 1)}</span>`;
  });
  return first + spans.join('');
}
