/** The fixed wordings by which controllers tell one state from another, where no field does. */
const PHRASES = {
  // The Cluster Version Operator.
  forced: /Forced through|update was forced/,
  'names-its-target': /^(Working towards|Unable to apply) /,
  'wait-exceeded': /wait has exceeded/,
  'progress-deadline': /ProgressDeadlineExceeded/,
  'not-by-digest': /not accessed via digest/,
  'api-unavailable': /does not recognize this resource|down or not responding/,
  'object-invalid': /object is invalid/,
  'deletions-pending': /resource deletions/,
  // The Machine Config Operator.
  'drain-failed': /failed to drain node/,
  'build-failed': /image build failure/,
  'build-running': /build to complete/,
  'about-os-build': /OS image build/,
  // The kubelet.
  'network-not-ready': /NetworkPluginNotReady|NetworkReady=false|no CNI/i,
  // Other Operators.
  'rolling-out': /update is rolling out/,
  'rollout-hung': /RolloutHung/,
  'installing-revision': /NodeInstaller/,
  'job-failed': /\b[Jj]ob\b|JobFailed/,
  'installer-failed': /NodeInstallerDegraded|InstallerPodFailed/,
  'about-static-pods': /StaticPod|NodeInstaller/,
  'is-unmanaged': /managementState is Unmanaged/,
  'garbage-collector': /GarbageCollector/,
  'conversion-failed': /conversion webhook/,
  'not-migratable': /not live-migratable/,
};

export const says = (text: string | undefined, phrase: keyof typeof PHRASES): boolean =>
  PHRASES[phrase].test(text ?? '');
