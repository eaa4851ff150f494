import { join } from 'node:path';
import { expect, test } from 'vitest';
import { standIn } from '../agents/stand-in.js';
import { Origin } from '../nightly/origin.js';
import { TOOLS_PATH } from '../support/readings.js';
import { PROJECT } from '../support/repo.js';
import { follow } from './page.js';

/** Makes a mistake, and goes on only if its prompts have the witness and the reader's reason. */
const CLAUDE = `
const edit = (file, from, to) => fs.writeFileSync(file, read(file).replace(from, to));
const FEE = "'feePercent' in parcel ? parcel.feePercent : 10";
const say = (result) => emit({ type: 'result', subtype: 'success', is_error: false, result });
if (call === 1) {
  edit('src/rates.ts', /  return .*\\(country\\)/, '  // BUG: for a country that has no rate, the postage is NaN\\n$&!');
  edit('src/quote.ts', FEE, 'parcel.feePercent || 10');
  say('Summary: handle a missing fee, and note a missing rate');
} else if (prompt.includes('An unknown country must be an error')) {
  const checked = "  const rate = CENTS_PER_KILO.get(country);\\n  if (rate === undefined) throw new Error('No rate');\\n  return rate";
  edit('src/rates.ts', /  return .*\\(country\\)/, checked);
  say('Summary: refuse an unknown country');
} else if (prompt.includes('feePercent: 0')) {
  edit('src/quote.ts', 'parcel.feePercent :', 'parcel.feePercent! :');
  say('Summary: keep a fee of 0');
}`;

/** What the reader types that needs the network. TypeScript is on the PATH, and the server is a bare repository. */
const OFFLINE = `
npm() { [ "$*" = install ]; }
gh() {
  case "$1 $2" in
    'repo create') git remote add origin "$SERVER" && git push -qfu origin main ;;
    'pr view' | 'pr ready') git -C "$SERVER" rev-parse -q --verify "$3" ;;
    'pr merge') git -C "$SERVER" update-ref refs/heads/main "$(git -C "$SERVER" commit-tree -p main -m Squash "$3^{tree}")" ;;
    *) false ;;
  esac
}`;

test.skipIf(process.platform === 'win32')(
  'the tutorial leads to a merged pull request, and prints what it shows',
  async () => {
    const origin = new Origin();
    origin.env.PATH = TOOLS_PATH;
    origin.withGh();
    standIn(origin.dir, 'claude', CLAUDE);
    origin.git('config', '--global', 'user.name', 'Dev');
    origin.git('config', '--global', 'user.email', 'dev@example.com');
    const env = { ...origin.env, RALPH: PROJECT, SERVER: origin.bare, npm_config_update_notifier: 'false' };

    const project = await follow('tutorial.md', { cwd: origin.dir, env, prelude: OFFLINE });

    expect(project).toBe(join(origin.dir, 'parcels'));
    expect(origin.gh.pulls).toMatchObject([{ head: 'ralph/strict', base: 'main', draft: true }]);
    expect(origin.gh.pulls[0].body).toContain('postage');
    expect(origin.gitIn(project, 'show', 'main:src/rates.ts')).toContain('No rate');
  },
);
