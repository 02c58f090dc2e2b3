/** The smallest dump that shows what blocks a drain: that takes pods and PodDisruptionBudgets. */
export const SAVE_COMMAND =
  'oc get clusterversion,co,nodes,mcp,infrastructure,pdb,pods -A -o yaml > cluster.yaml';
