// Runs the real agent CLIs against a scripted model server, where nothing but loopback can be reached.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const VERSIONS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@github/copilot': '1.0.102',
  'opencode-ai': '1.19.5',
  '@google/gemini-cli': '0.72.0',
  '@earendil-works/pi-coding-agent': '1.10.0',
  // Pi needs Node 22.19.
  [`node-linux-${process.arch}`]: '24.24.0',
};
/** Its program has the same name as version 1's, so it is installed apart. */
const OPENCODE_2 = { '@opencode/cli': '2.2.5' };
const DEBIAN_PACKAGES = { bwrap: 'bubblewrap', ip: 'iproute2', socat: 'socat', unshare: 'util-linux' };

const project = fileURLToPath(new URL('../..', import.meta.url));
const cache = process.env.RALPH_AGENTS_CACHE || join(homedir(), '.cache', 'ralph-real-agents');
const systemPath = [dirname(process.execPath), process.env.PATH, '/usr/sbin', '/sbin'].join(delimiter);
const isRoot = process.getuid?.() === 0;

if (process.platform !== 'linux') fail('These tests need Linux, for its network namespaces.');
installSystemTools();
if (!isolated(['true'])) {
  fail(
    'A network namespace could not be made, and the CLIs never run outside one. Run as root, or allow user namespaces.',
  );
}
// These install scripts only link a binary into place. No other runs.
install(cache, VERSIONS, ['@anthropic-ai/claude-code/install.cjs', 'opencode-ai/postinstall.mjs']);
install(join(cache, 'opencode-2'), OPENCODE_2, ['@opencode/cli/postinstall.mjs']);
if (process.argv[2] === '--install-only') process.exit(0);
const vitest = [
  process.execPath,
  'node_modules/vitest/vitest.mjs',
  'run',
  '--config',
  'test/real-agents/vitest.config.js',
];
process.exit(isolated([...vitest, ...process.argv.slice(2)]) ? 0 : 1);

function installSystemTools() {
  const missing = Object.entries(DEBIAN_PACKAGES)
    .filter(([program]) => !systemPath.split(delimiter).some((folder) => existsSync(join(folder, program))))
    .map(([, name]) => name);
  if (missing.length === 0) return;
  const apt = (...args) =>
    run(['apt-get', '-qq', ...args], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  if (!(isRoot && apt('update') && apt('install', '-y', ...missing)))
    fail(`Run \`apt-get install ${missing.join(' ')}\`.`);
}

function install(folder, dependencies, scripts) {
  const manifest = JSON.stringify({ private: true, dependencies });
  const stamp = join(folder, 'installed.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return;
  console.log(`Installing ${Object.keys(dependencies).join(', ')} into ${folder}.`);
  mkdirSync(folder, { recursive: true });
  rmSync(stamp, { force: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  const npm = ['npm', 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const installed =
    run(npm, { cwd: folder }) &&
    scripts.every((script) => isolated([process.execPath, join(folder, 'node_modules', script)]));
  if (!installed) fail('The agent CLIs could not be installed.');
  writeFileSync(stamp, manifest);
}

/** With loopback as the only network, and none of the user's variables. */
function isolated(command) {
  const unshare = ['unshare', '--net', ...(isRoot ? [] : ['--map-root-user'])];
  const PATH = [join(cache, 'node_modules', '.bin'), systemPath].join(delimiter);
  const env = { PATH, HOME: join(cache, 'home'), NO_COLOR: '1', RALPH_AGENTS_CACHE: cache };
  return run([...unshare, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command], { cwd: project, env });
}

function run([program, ...args], options) {
  return spawnSync(program, args, { stdio: 'inherit', ...options }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
