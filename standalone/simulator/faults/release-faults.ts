// Faults of the version operator while it applies a release.
import { choiceAt } from '../random';
import { minorOf, releaseOf } from '../releases';
import { VERSION_OPERATOR } from '../scene/deployments';
import { addOverrides, deploymentOverride } from '../scene/overrides';
import { named } from '../scene/scene';
import { after, covers, NEVER } from '../spans';
import { type FaultDefinition, GRACE } from './fault';
import { victimOperator } from './operator-faults';
import { failedPrecondition, VERSION } from './refusal';
import { backwards } from './request-faults';

const manifestRejected: FaultDefinition = {
  name: 'manifest-rejected',
  title: 'The API server rejects a manifest',
  grace: null,
  inject(healthy, at) {
    const { operator, run } = victimOperator(healthy, at);
    return {
      start: run.reached,
      holds: { 'next-level': run.reached },
      show(scene, span) {
        scene.version.failures.push({
          ...span,
          reason: 'UpdatePayloadResourceForbidden',
          message: `Could not update serviceaccount "${operator.namespace}/${operator.deployment}" (${operator.level * 9} of 903): the server has forbidden updates to this resource`,
          summary: 'the server is rejecting updates',
        });
        return [VERSION];
      },
    };
  },
};

const forcedRollback: FaultDefinition = {
  name: 'forced-rollback',
  title: 'A cluster that was forced back to the previous minor cannot apply a manifest',
  grace: null,
  requires: backwards,
  inject(healthy) {
    const { reached } = victimOperator(healthy, 0).run;
    return {
      start: reached,
      holds: { 'next-level': reached },
      show(scene, span) {
        const { requested, release } = choiceAt(scene.targets, 0);
        const desiredUpdate = { version: release.version, image: release.image, force: true };
        scene.version.requests.push({ from: requested, until: NEVER, desiredUpdate });
        scene.version.failures.push({
          ...span,
          reason: 'UpdatePayloadResourceInvalid',
          message:
            'Could not update customresourcedefinition "machineosbuilds.machineconfiguration.openshift.io" (61 of 903): the object is invalid, possibly due to local cluster configuration',
          summary: 'some cluster configuration is invalid',
        });
        return [VERSION];
      },
    };
  },
};

const overrides: FaultDefinition = {
  name: 'overrides',
  title: "An override keeps an operator's Deployment from updating",
  grace: null,
  inject(healthy, at) {
    const { operator, run } = victimOperator(healthy, at);
    const { name } = operator;
    return {
      start: run.reached,
      holds: { [`deploy/${name}`]: run.reached },
      show(scene, { until }) {
        // The override starts after the release is accepted, since the version operator would otherwise refuse it.
        const span = { from: choiceAt(scene.targets, 1).accepted + 0.3, until };
        addOverrides(scene, span, [deploymentOverride(operator)]);
        return [`ClusterOperator/${name}`];
      },
    };
  },
};

const retargetRefused: FaultDefinition = {
  name: 'retarget-refused',
  title: 'A new target is refused while the update goes on',
  grace: null,
  inject: (healthy, at) => ({
    start: victimOperator(healthy, at).run.reached,
    holds: {},
    show(scene, span) {
      const current = choiceAt(scene.targets, 1).release.version;
      const release = releaseOf(`${minorOf(current, 2)}.1`);
      const text = `${release.version} is more than one minor version beyond the current target ${current}, and only updates within the current minor or to the next minor are supported`;
      scene.version.requests.push({
        ...span,
        desiredUpdate: { version: release.version, image: release.image, force: false },
      });
      scene.version.refusals.push({
        ...span,
        ...failedPrecondition(release, 'ClusterVersionGiantHop', 'MultipleMinorVersionsUpdate', text),
      });
      return [VERSION];
    },
  }),
};

const versionOperatorDown: FaultDefinition = {
  name: 'version-operator-down',
  title: 'The version operator is down',
  grace: GRACE.failure,
  inject(healthy, at) {
    const start = victimOperator(healthy, at).run.reached - 0.01;
    return {
      start,
      holds: { 'next-level': start },
      show(scene, span) {
        const pods = named(scene.deployments, VERSION_OPERATOR).pods.filter((pod) =>
          covers({ from: pod.created, until: pod.gone }, start),
        );
        for (const pod of pods) pod.problem = { ...span, kind: 'crash-loop' };
        scene.version.outages.push(span);
        scene.alerts.push({
          ...after(10, span),
          labels: {
            alertname: 'ClusterVersionOperatorDown',
            severity: 'critical',
            namespace: 'openshift-cluster-version',
          },
          summary: 'Cluster version operator has disappeared from Prometheus target discovery.',
          runbook: 'cluster-version-operator/ClusterVersionOperatorDown',
        });
        return pods.map((pod) => `Pod/${pod.name}`);
      },
    };
  },
};

export const RELEASE_FAULTS: FaultDefinition[] = [
  manifestRejected,
  forcedRollback,
  overrides,
  retargetRefused,
  versionOperatorDown,
];
