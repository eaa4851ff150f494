import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { listFolder, readText } from '../base/files.js';
import type { Environment } from './environment.js';
import { keyVariables } from './keys.js';

const IN_HOME = `.ssh .gnupg .password-store .git-credentials .aws .azure .kube .oci .docker/config.json .vault-token
  .terraformrc .terraform.d/credentials.tfrc.json .pulumi/credentials.json .pgpass .my.cnf .s3cfg .boto .pypirc .fly
  .netlify .wrangler .sentryclirc .cache/huggingface/token .cache/huggingface/stored_tokens .Xauthority .env
  .bash_history .zsh_history .mozilla .thunderbird .pki .local/share/keyrings .local/share/kwalletd
  .local/share/fish/fish_history .local/share/com.vercel.cli snap/firefox snap/chromium`.split(/\s+/);
const IN_CONFIG = `gh hub glab-cli git/credentials github-copilot gcloud doctl op sops rclone containers/auth.json
  configstore netlify .wrangler stripe google-chrome chromium BraveSoftware microsoft-edge`.split(/\s+/);
/** Each moves one of the stores above. */
const MOVED = `GNUPGHOME PASSWORD_STORE_DIR AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE AZURE_CONFIG_DIR
  KUBECONFIG GH_CONFIG_DIR GLAB_CONFIG_DIR CLOUDSDK_CONFIG GOOGLE_APPLICATION_CREDENTIALS XAUTHORITY`.split(/\s+/);

/** Where users usually keep keys. No command in the sandbox can read these. */
export function keyStores(env: Environment = process.env): string[] {
  const home = homedir();
  const configs = [join(home, '.config'), env.XDG_CONFIG_HOME ?? ''].filter(isAbsolute);
  // GitHub's checkout action leaves the job's token there.
  const { RUNNER_TEMP: job = '' } = env;
  const ofJob = job ? listFolder(job).filter((name) => name.startsWith('git-credentials-')) : [];
  return [
    ...IN_HOME.map((path) => join(home, path)),
    ...configs.flatMap((folder) => IN_CONFIG.map((path) => join(folder, path))),
    ...MOVED.flatMap((name) => env[name]?.split(':') ?? []).filter(isAbsolute),
    ...ofJob.map((name) => join(job, name)),
  ];
}

/** Only an install can read these, since a private registry may ask for them. */
export function registryLogins(env: Environment = process.env): string[] {
  const cargo = env.CARGO_HOME || join(homedir(), '.cargo');
  return [
    ...['.netrc', '.gem/credentials'].map((path) => join(homedir(), path)),
    ...['credentials', 'credentials.toml'].map((name) => join(cargo, name)),
  ];
}

export function userNpmrc(env: Environment = process.env): string {
  return env.npm_config_userconfig || env.NPM_CONFIG_USERCONFIG || join(homedir(), '.npmrc');
}

/**
 * The user's `.npmrc` with only the logins that `npx` cannot do without: those of a private registry to which it, the
 * project or the environment sends packages. A token for npmjs.org is one to publish with.
 */
export function npmrcWithoutSpareLogins(checkout: string, env: Environment = process.env): string {
  const text = readText(userNpmrc(env)) ?? '';
  const variables = Object.entries(env).flatMap(([name, value]) =>
    /^npm_config_(.*:)?registry$/i.test(name) ? `registry=${value}` : [],
  );
  const settings = [text, readText(join(checkout, '.npmrc')), ...variables].join('\n');
  const hosts: string[] = settings.match(/(?<=^[^#;\n]*registry *= *["']?https?:\/\/)[^/\s"']+/gm) ?? [];
  const isSpare = (host: string): boolean => host === 'registry.npmjs.org' || !hosts.includes(host);
  return text.replace(/^\s*\/\/([^/\s]+)\/.*$/gm, (line, host: string) => (isSpare(host) ? '' : line));
}

/** The keys in the environment that the settings of npm, pnpm and Yarn refer to. */
export function registryVariables(project: string, env: Environment = process.env): string[] {
  const files = [userNpmrc(env), join(project, '.npmrc'), ...[homedir(), project].map((at) => join(at, '.yarnrc.yml'))];
  const named = new Set(files.flatMap((file) => readText(file)?.match(/(?<=\$\{)\w+/g) ?? []));
  return keyVariables(env).filter((name) => named.has(name));
}
