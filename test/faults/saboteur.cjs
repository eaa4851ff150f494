// Loaded into Ralph with --require. Counts its side effects, and at the chosen one kills it or fills its disk.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const { SABOTAGE_STEP, SABOTAGE } = process.env;
let steps = 0;

function watch(owner, name) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (++steps >= Number(SABOTAGE_STEP)) {
      if (SABOTAGE === 'kill') process.kill(process.pid, 'SIGKILL');
      if (/^(write|append|copy)/.test(name))
        throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    }
    return original(...args);
  };
}

watch(childProcess, 'spawn');
for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'rmSync', 'copyFileSync']) watch(fs, name);
syncBuiltinESMExports();
