import { minorOf, partsOf } from '../releases';

/** The acknowledgement that a cluster on this version needs before its next minor update. */
export function adminGateOf(version: string): { key: string; text: string } {
  const kubernetes = `1.${partsOf(version).minor + 14}`;
  const next = minorOf(version, 1);
  return {
    key: `ack-${minorOf(version)}-kube-${kubernetes}-api-removals-in-${next}`,
    text: `Kubernetes ${kubernetes} and therefore OpenShift ${next} remove several APIs which require admin consideration. Check that no workload still uses them.`,
  };
}
