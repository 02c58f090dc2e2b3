// What is tied to the OS that the nodes run today.
import type { MachineConfig, Module } from '../../../cluster/objects';
import { machineConfig } from '../../../cluster/queries';
import { poolResource, resourceOf } from '../../../cluster/resource';
import { selects } from '../../../cluster/selectors';
import { compareNames, unique } from '../../../shared/ordering';
import { targetConfig } from '../../../update/pool-targets';
import type { PoolStatus } from '../../../update/update';
import type { Reader } from '../../reader';
import { readAddOnObjects } from '../add-on/installed';
import { ownFault, withoutRequiring } from '../detector';

const OVERRIDDEN = 'machineconfiguration.openshift.io/os-image-url-overridden';
const GENERATED = 'machineconfiguration.openshift.io/generated-by-controller-version';
/** The installer and the Machine Config Operator write these. Any image in them is its own. */
const PLATFORM_CONFIG =
  /^0[01]-(master|worker|arbiter)(-kubelet|-container-runtime)?$|^99-(master|worker|arbiter)-ssh$|-generated-|^10-prebuiltimage-/;

/** The MachineConfigs that pin an OS image. A pin to the current image is not marked as an override, so all are read. */
const readPins = ({ pool }: PoolStatus, { ask }: Reader): MachineConfig[] =>
  (pool.spec?.configuration?.source ?? [])
    .flatMap(({ name }) => (name && !PLATFORM_CONFIG.test(name) ? ask(machineConfig(name)).items : []))
    .filter(({ metadata, spec }) => spec?.osImageURL && !metadata.annotations?.[GENERATED]);

export const pinnedOsImages = ownFault('start', (context) =>
  context.update.pools.flatMap((pool) => {
    const name = targetConfig(pool.pool);
    if (!name || pool.total === 0) return [];
    // Few users may read MachineConfigs, so a pool that has only the platform's own passes without them.
    const isPlain = pool.pool.spec?.configuration?.source?.every((one) =>
      PLATFORM_CONFIG.test(one.name ?? ''),
    );
    const [rendered] = (isPlain ? withoutRequiring(context) : context).ask(machineConfig(name)).items;
    const image = rendered?.spec?.osImageURL;
    const pins = rendered ? readPins(pool, withoutRequiring(context)) : [];
    const pin = pins.find(({ spec }) => spec?.osImageURL === image);
    // With on-cluster layering, the Operator itself may override the image.
    if (!pin && (pool.layered || !rendered?.metadata.annotations?.[OVERRIDDEN])) return [];
    const object = pin ? resourceOf('MachineConfig', pin) : poolResource(pool);
    const config = pin?.metadata.name;
    return {
      object,
      related: [poolResource(pool)],
      sharedCause: config,
      acceptAs: object.name,
      pool,
      config,
      image,
    };
  }),
);

/** As in 5.14.0-570.52, whose last number changes with nearly every release. */
const KERNEL_BUILD = /\d\.\d+\.\d+-\d+\.\d/;

/** As in 5.14.0-570 or el9_6, which a minor update may leave. */
const KERNEL_SERIES = /\d\.\d+\.\d+-\d{2}|el\d+_\d/;

/** A mapping's expression is not run, since one that is safe in Go can hang JavaScript. */
function followsKernel({ spec }: Module, tied: RegExp): boolean {
  const { kernelMappings = [], ...common } = spec?.moduleLoader?.container ?? {};
  return kernelMappings.some(({ regexp, build, containerImage }) => {
    const isOpen = regexp && !tied.test(regexp.replaceAll('\\', ''));
    return (
      isOpen &&
      (Boolean(build ?? common.build) || (containerImage || common.containerImage)?.includes('KERNEL_'))
    );
  });
}

export const tiedKernelModules = ownFault('start', (context) => {
  const { items, missing } = readAddOnObjects('Module', context);
  context.require(missing);
  return items.flatMap((module) => {
    const { selector: matchLabels, moduleLoader } = module.spec ?? {};
    const nodes = context.update.nodes.filter(({ node }) => selects({ matchLabels }, node.metadata.labels));
    if (!moduleLoader || nodes.length === 0) return [];
    const followsPatches = followsKernel(module, KERNEL_BUILD);
    const isMinor = context.target !== undefined && context.target === context.minorTarget;
    if (followsPatches && (!isMinor || followsKernel(module, KERNEL_SERIES))) return [];
    const kernels = unique(nodes.flatMap(({ node }) => node.status?.nodeInfo?.kernelVersion ?? []));
    const laterKernels = (moduleLoader.container?.kernelMappings ?? []).flatMap(({ literal }) =>
      literal && kernels.length > 0 && kernels.every((kernel) => compareNames(literal, kernel) > 0)
        ? literal
        : [],
    );
    const object = resourceOf('Module', module);
    return { object, acceptAs: object.name, nodes, kernels, laterKernels, followsPatches };
  });
});
