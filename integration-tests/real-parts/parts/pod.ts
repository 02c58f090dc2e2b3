import { chmodSync, closeSync, cpSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import path from 'node:path';
import { selfSigned } from '../../../standalone/live/testing/self-signed';
import type { Manifest } from './helm';
import { httpsRequest } from './https-request';
import { findProgram } from './needs';
import { eventually, freePort, newFolder, start, type Started } from './programs';

// Like OpenShift's: a user with no name, in group 0.
const ARBITRARY_USER = process.getuid?.() === 0 ? { uid: 1000680000, gid: 0 } : {};

/**
 * Does the kubelet's work for the server's pod: fills its volumes, and runs its containers' own commands.
 * Only the mount paths and the addresses to listen on are replaced.
 */
export class Pod {
  private readonly folder = newFolder();
  private readonly spec: Manifest;
  private readonly configMaps: Manifest[];
  private port = 0;
  private nginx?: Started;
  certificate = '';

  /** `manifests` has the Deployment and its ConfigMaps. */
  constructor(manifests: Manifest[]) {
    this.spec = manifests.find(({ kind }) => kind === 'Deployment').spec.template.spec;
    this.configMaps = manifests.filter(({ kind }) => kind === 'ConfigMap');
  }

  /** A volume or a file in it, or a container's standard output by the container's name. */
  path = (...names: string[]) => path.join(this.folder, ...names);

  get = (file: string, options: RequestOptions = {}) =>
    httpsRequest(`https://127.0.0.1:${this.port}/${file}`, {
      ca: this.certificate,
      agent: false,
      ...options,
    });

  /** Ends when the pod is ready. `programs` are those of its image. */
  async start(programs = ['sh', 'cat', 'tar', 'gzip', 'nginx']) {
    this.port = await freePort();
    chmodSync(this.folder, 0o755);
    // Copies, since the user may be unable to reach the folder that one is installed in.
    for (const name of programs) cpSync(findProgram(name)!, this.path('bin', name), { dereference: true });
    for (const volume of this.spec.volumes) this.fill(volume);
    this.issueCertificate();
    await this.initialize();

    const [container] = this.spec.containers;
    this.nginx = this.run(container);
    const { status } = await eventually(
      () => this.get(container.readinessProbe.httpGet.path.slice(1)),
      this.nginx,
    );
    if (status !== 200) throw new Error(`The readiness probe got ${status}.`);
  }

  /** Runs the init containers, as the kubelet does again after the node's reboot. */
  async initialize() {
    for (const container of this.spec.initContainers) {
      const { code, stderr } = await this.run(container).ended;
      if (code !== 0 || stderr) throw new Error(`${container.name} exited with ${code}: ${stderr}`);
    }
  }

  issueCertificate() {
    const { cert, key } = selfSigned();
    writeFileSync(this.path('serving-cert', 'tls.crt'), cert);
    writeFileSync(this.path('serving-cert', 'tls.key'), key);
    this.certificate = cert;
  }

  async stop() {
    await this.nginx?.stop('SIGTERM');
    rmSync(this.folder, { recursive: true });
  }

  private fill(volume: Manifest) {
    mkdirSync(this.path(volume.name));
    if (volume.emptyDir) chmodSync(this.path(volume.name), 0o777);
    for (const { configMap } of volume.projected?.sources ?? (volume.configMap ? [volume] : [])) {
      const { data = {}, binaryData = {} } = this.configMaps.find(
        ({ metadata }) => metadata.name === configMap.name,
      );
      for (const [key, content] of Object.entries<string>(binaryData))
        writeFileSync(this.path(volume.name, key), content, 'base64');
      for (const [key, text] of Object.entries<string>(data)) {
        const local = this.relocate(text, this.spec.containers[0])
          .replace('listen 9443', `listen 127.0.0.1:${this.port}`)
          .replace('listen [::]:9443 ssl;', '');
        writeFileSync(this.path(volume.name, key), local);
      }
    }
  }

  private relocate(text: string, { volumeMounts }: Manifest) {
    const volumes = new Map<string, string>(
      volumeMounts.map(({ mountPath, name }: Manifest) => [mountPath, name]),
    );
    const mounts = new RegExp([...volumes.keys()].join('|'), 'g');
    return text.replace(mounts, (mount) => this.path(volumes.get(mount)!));
  }

  private run(container: Manifest) {
    const [command, ...args] = container.command.map((word: string) => this.relocate(word, container));
    // nginx opens /dev/stdout, which cannot be one of Node's socket pairs.
    const log = openSync(this.path(container.name), 'w');
    chmodSync(this.path(container.name), 0o666);
    const started = start(command, args, {
      cwd: this.folder,
      env: { PATH: this.path('bin') },
      stdio: ['ignore', log, 'pipe'],
      ...ARBITRARY_USER,
    });
    closeSync(log);
    return started;
  }
}
