import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Script code that starts a child which ignores SIGTERM. On Linux it is in a session of its own, as agent CLIs do it. */
export const STRAGGLER = `{
  const code = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 170000)";
  const straggler = child.spawn(process.execPath, ['-e', code], { detached: process.platform === 'linux', stdio: 'inherit' });
  straggler.unref();
  fs.appendFileSync(path.join(DIR, 'pids'), straggler.pid + ' ' + process.pid + ' ');
}`;

/** The processes that `STRAGGLER` recorded in this folder and that still run. */
export function survivors(dir) {
  const file = join(dir, 'pids');
  return (existsSync(file) ? readFileSync(file, 'utf8') : '').split(' ').filter(Boolean).map(Number).filter(isRunning);
}

function isRunning(pid) {
  try {
    if (process.platform === 'linux') return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
