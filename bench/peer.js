// ralphy-cli in its worktree mode, with an instant stand-in for the agent. It runs with no network and no environment.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bugs, timed, withRepo } from './kit.js';

export const PEER = 'ralphy-cli@4.7.2';
const CACHE = join(tmpdir(), 'ralph-bench-peer');

// It is given one task a call, and is expected to commit. Each call takes another file, so that merges never conflict.
const STAND_IN = `#!/bin/sh
n=$(wc -c < "$HOME/calls"); printf . >> "$HOME/calls"
echo ok > src/f$n.txt; git commit -qm fix src/f$n.txt
echo '{"type":"result","subtype":"success","result":"done","usage":{"input_tokens":1,"output_tokens":1}}'
`;

/** The time that the peer takes for this many tasks, in a repository of `files` files. */
export function timePeer(tasks, files) {
  const binary = join(CACHE, `node_modules/ralphy-cli/dist/ralphy-linux-${process.arch}`);
  if (!existsSync(binary)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(join(CACHE, 'package.json'), '{}');
    execSync(`npm install --silent --ignore-scripts ${PEER}`, { cwd: CACHE });
  }
  const plan = Array.from({ length: tasks }, (_, i) => `- [ ] Fix item ${i}\n`).join('');
  return withRepo({ ...bugs(files), 'PRD.md': plan }, (repo) => {
    const home = join(repo, '../home');
    mkdirSync(home);
    writeFileSync(join(home, 'calls'), '');
    writeFileSync(join(home, 'claude'), STAND_IN);
    chmodSync(join(home, 'claude'), 0o755);
    const isolated = ['--map-root-user', '--net', 'env', '-i', `HOME=${home}`, `PATH=${home}:/usr/bin:/bin`];
    const ms = timed('unshare', [...isolated, binary, '--claude', '--fast', '--parallel', '--max-parallel', '1'], {
      cwd: repo,
    });
    const fixed = execFileSync('git', ['grep', '-l', '^ok', 'HEAD', '--', 'src'], { cwd: repo, encoding: 'utf8' })
      .trim()
      .split('\n');
    if (fixed.length !== tasks) throw new Error(`${PEER} landed ${fixed.length} of ${tasks} tasks.`);
    return ms;
  });
}
