import { describe, expect, it } from 'vitest';
import { simulate } from '../simulate';
import { annotationOf, listAt, looksFinished, seeds, versionCondition } from '../testing/reading';
import { FAULTS } from '.';

const namesAt = (simulation, minute) =>
  simulation.objectsAt(minute).map(({ kind, metadata }) => `${kind}/${metadata.name}`);
// A refused retarget leaves the update running, and a backup ends by itself.
const stalling = FAULTS.filter(({ name, clearsAfter }) => name !== 'retarget-refused' && !clearsAfter);

// These hold a step for some minutes before they count as begun.
const EARLY = ['uncordon-failed', 'new-os-breaks-nodes'];

describe('faults', () => {
  it.each(stalling)('$name stalls the update, and its culprits exist', (fault) => {
    for (const seed of seeds(3)) {
      const simulation = simulate(fault.spec(seed));
      expect(simulation.milestones.finished).toBeNull();
      expect(looksFinished(simulation, simulation.minutes)).toBe(false);
      expect(simulation.culprits).not.toEqual([]);
      expect(namesAt(simulation, simulation.faultStart + 15)).toEqual(
        expect.arrayContaining(simulation.culprits),
      );
    }
  });

  it.each(FAULTS)('$name clears and leaves a clean cluster', (fault) => {
    for (const seed of seeds(3)) {
      const simulation = simulate(fault.spec(seed, [8, 35, 75][seed % 3]));
      const { minutes } = simulation;
      expect(looksFinished(simulation, minutes)).toBe(true);
      expect(versionCondition(simulation, 'Failing', minutes).status).toBe('False');
      expect(
        listAt(simulation, 'Node', minutes).filter(
          (node) => node.spec.unschedulable || (annotationOf(node, 'state') ?? 'Done') !== 'Done',
        ),
      ).toEqual([]);
      expect(
        listAt(simulation, 'Pod', minutes).filter((pod) =>
          pod.status.containerStatuses.some(({ state }) => state.waiting),
        ),
      ).toEqual([]);
    }
  });

  it.each(FAULTS.filter(({ name, preexisting }) => !preexisting && !EARLY.includes(name)))(
    '$name leaves the nodes and operators alone until it starts',
    (fault) => {
      const spec = fault.spec(5);
      const [faulty, healthy] = [simulate(spec), simulate({ ...spec, fault: undefined })];
      for (const kind of ['Node', 'ClusterOperator']) {
        expect(listAt(faulty, kind, faulty.faultStart - 0.02)).toEqual(
          listAt(healthy, kind, faulty.faultStart - 0.02),
        );
      }
    },
  );

  it('a blocked drain reads Working for an hour', () => {
    const simulation = simulate({ seed: 7, fault: { name: 'drain-blocked', at: 0 } });
    const stateAfter = (minutes) =>
      annotationOf(
        simulation.answerAt({ kind: 'Node', name: 'worker-0' }, simulation.faultStart + minutes).items[0],
        'state',
      );
    expect([stateAfter(59), stateAfter(61)]).toEqual(['Working', 'Degraded']);
  });

  it('a failed node uses up two places under maxUnavailable', () => {
    const doneWith = (maxUnavailable) => {
      const pools = [{ name: 'worker', nodes: 8, maxUnavailable }];
      const simulation = simulate({ seed: 7, pools, fault: { name: 'os-image-pull', at: 0.3 } });
      return listAt(simulation, 'MachineConfigPool', simulation.minutes)[1].status.updatedMachineCount;
    };
    expect([doneWith(2), doneWith(3)]).toEqual([1, 7]);
  });

  it("a stopped version operator's status stands still", () => {
    const simulation = simulate({ seed: 7, fault: { name: 'version-operator-down' } });
    const [before] = listAt(simulation, 'ClusterVersion', simulation.faultStart);
    expect(listAt(simulation, 'ClusterVersion', simulation.minutes)[0]).toBe(before);
  });

  it('a bootstrap certificate request names its node only in the subject', () => {
    const simulation = simulate({ seed: 7, fault: { name: 'certificate-requests', at: 0 } });
    const [{ spec }] = listAt(simulation, 'CertificateSigningRequest', simulation.minutes);
    expect(spec.username).not.toContain('master-0');
    expect(atob(atob(spec.request).replace(/-----.*|\n/g, ''))).toContain('system:node:master-0');
  });
});
