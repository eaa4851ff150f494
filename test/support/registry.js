import { exec, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './folder.js';

/** A package registry on the loopback address. `packages` gives the files of each version of each package. */
export async function registryOf(packages) {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const bodies = new Map();
  for (const [name, versions] of Object.entries(packages)) publish(bodies, url, name, versions);
  server.on('request', (request, response) => {
    const path = decodeURIComponent(request.url);
    response.writeHead(bodies.has(path) ? 200 : 404, { 'content-type': 'application/json' }).end(bodies.get(path));
  });
  return url;
}

/** Makes the registry the repository's only one, runs the install, and commits the result as the base. */
export async function installFrom(registry, repo, install) {
  const own = Object.entries(repo.env).filter(([name]) => !/^npm_config/i.test(name));
  repo.env = { ...Object.fromEntries(own), npm_config_registry: registry, YARN_REGISTRY: registry };
  await promisify(exec)(install, { cwd: repo.root, env: repo.env });
  repo.base = repo.commit();
}

function publish(bodies, url, name, versions) {
  const manifests = Object.entries(versions).map(([version, files]) => {
    const all = Object.entries({ ...files, 'package.json': JSON.stringify({ name, version }) });
    const cwd = temporaryFolder(Object.fromEntries(all.map(([path, text]) => [`package/${path}`, text])));
    const bytes = execFileSync('tar', ['-czf', '-', 'package'], { cwd });
    const path = `/${name}/-/${name.split('/').at(-1)}-${version}.tgz`;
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
}
