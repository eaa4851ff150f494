// The loop's own cost. Every agent here is a shell one-liner. Each benchmark gives rows of [what, figure, aim].
import { bugs, CLI, converge, FIX_ONE, METRIC, median, timed, withRepo } from './kit.js';
import { PEER, timePeer } from './peer.js';

const ms = (value) => `${Math.round(value)} ms`;
const ours = (repo, agent, count, ...flags) =>
  converge(repo, ['--metric', METRIC, '--agent', agent, '--max-iterations', `${count}`, ...flags]);
const typical = ({ iterations }) => median(iterations.slice(1).map(({ durationMs }) => durationMs));

export function startup() {
  const pairs = Array.from({ length: 31 }, () =>
    [
      ['-e', ''],
      [CLI, '--help'],
    ].map((args) => timed(process.execPath, args)),
  );
  const [bare, help] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return [['`ralph --help` over bare Node', `${ms(help - bare)} (${ms(help)} against ${ms(bare)})`, 'under 40 ms']];
}

/** The slope between a short run and a long one, so that no tool is charged for starting up. */
export function overhead() {
  const [few, many, files] = [5, 35, 200];
  const shellLoop = (count) =>
    `i=0; while [ $i -lt ${count} ]; do i=$((i+1)); ${FIX_ONE}; ${METRIC}; git commit -qam fix; done`;
  const tools = [
    (count) => withRepo(bugs(files), (repo) => ours(repo, FIX_ONE, count).ms),
    (count) => withRepo(bugs(files), (cwd) => timed('sh', ['-c', shellLoop(count)], { cwd })),
    ...(process.platform === 'linux' ? [(count) => timePeer(count, files)] : []),
  ];
  const rounds = Array.from({ length: 5 }, () => tools.map((time) => (time(many) - time(few)) / (many - few)));
  const [own, shell, peer] = tools.map((_, tool) => median(rounds.map((round) => round[tool])));
  const beside = (other) => `${ms(other)}; Ralph takes ${(own / other).toFixed(2)} times that`;
  return [
    ['An iteration with an instant agent', ms(own), ''],
    ['The same in a shell loop that judges nothing', beside(shell), ''],
    [`The same in ${PEER}`, peer ? beside(peer) : 'needs Linux', ''],
  ];
}

export function workers() {
  const agent = `sleep 5; for f in $(grep -o 'src/f[0-9]*.txt' "$RALPH_FINDINGS_FILE"); do echo ok > $f; done`;
  const run = withRepo(bugs(32), (repo) => ours(repo, agent, 32, '--workers', '8', '--batch-size', '1'));
  return [
    [
      '8 workers against a serial loop with no overhead',
      `${((32 * 5000) / run.ms).toFixed(1)} times as fast`,
      '6 or more',
    ],
  ];
}

export function flood() {
  const agent = `yes 'some output' | head -c 300000000; head -c 200000000 /dev/zero | tr '\\0' x; ${FIX_ONE}`;
  const { peakMb } = withRepo(bugs(1), (repo) => ours(repo, agent, 1));
  return [['Peak memory with 500 MB of agent output', `${Math.round(peakMb)} MB`, 'under 200 MB']];
}

export function endurance() {
  const flags = [
    '--metric',
    'cat count',
    '--agent',
    'echo $((1000 - RALPH_ITERATION)) > count',
    '--max-iterations',
    '1000',
  ];
  const { heapMb } = withRepo({ count: '1000\n' }, (repo) => converge(repo, flags, { sampleEvery: 100 }));
  return [
    [
      'Live heap after 100, 500 and 1,000 iterations',
      `${[0, 4, 9].map((at) => heapMb[at].toFixed(1)).join(', ')} MB`,
      'flat',
    ],
  ];
}

export function findings() {
  const [small, large] = [100, 1000].map((count) => {
    const text = (file) => Array.from({ length: 100 }, (_, line) => `BUG item${file}x${line}\n`).join('');
    const files = Object.fromEntries(Array.from({ length: count }, (_, file) => [`src/f${file}.txt`, text(file)]));
    return withRepo(files, (repo) => typical(ours(repo, FIX_ONE, 6)));
  });
  return [['An iteration with 10,000 and 100,000 findings', `${ms(small)} and ${ms(large)}`, 'linear; under 5 s']];
}

export function files() {
  const filler = Object.fromEntries(Array.from({ length: 50_000 }, (_, i) => [`lib/d${i % 500}/f${i}.txt`, `${i}\n`]));
  return [
    [
      'An iteration in a repository of 50,000 files',
      ms(withRepo({ ...filler, ...bugs(9) }, (repo) => typical(ours(repo, FIX_ONE, 8)))),
      'under 2 s',
    ],
  ];
}
