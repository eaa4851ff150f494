import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './folder.js';

/** A package registry on the loopback address that has one package. `versions` gives the files of each version. */
export async function registryOf(name, versions) {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const bodies = new Map();
  const manifests = Object.entries(versions).map(([version, files]) => {
    const all = Object.entries({ ...files, 'package.json': JSON.stringify({ name, version }) });
    const cwd = temporaryFolder(Object.fromEntries(all.map(([path, text]) => [`package/${path}`, text])));
    const bytes = execFileSync('tar', ['-czf', '-', 'package'], { cwd });
    const path = `/${name}/-/${name}-${version}.tgz`;
    bodies.set(path, bytes);
    const [shasum, sha512] = [
      ['sha1', 'hex'],
      ['sha512', 'base64'],
    ].map(([hash, as]) => createHash(hash).update(bytes).digest(as));
    return [version, { name, version, dist: { tarball: url + path, shasum, integrity: `sha512-${sha512}` } }];
  });
  const time = Object.fromEntries(manifests.map(([version]) => [version, '2020-01-01T00:00:00.000Z']));
  const latest = manifests.at(-1)[0];
  bodies.set(
    `/${name}`,
    JSON.stringify({ name, 'dist-tags': { latest }, time, versions: Object.fromEntries(manifests) }),
  );
  server.on('request', ({ url: path }, response) => {
    response.writeHead(bodies.has(path) ? 200 : 404, { 'content-type': 'application/json' }).end(bodies.get(path));
  });
  return url;
}
