import { ExternalLinkAltIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import type { ShownResource } from '../../../assessment/shown-finding';
import { qualifiedName } from '../../../assessment/wording';
import { consolePath, webAddress } from '../../../cluster/console-paths';
import { resourceKey } from '../../../cluster/resource';
import { useViewState, type ViewChanges } from '../useViewState';
import { useFirst } from './More';

interface DrawerLinkProps {
  to: 'operator' | 'node';
  name: string;
}

/** Changes what the tab shows through its URL, so that the link can be shared. */
export function ViewLink({
  changes,
  children,
}: {
  changes: ViewChanges;
  children: React.ReactNode;
}): React.ReactElement {
  return <Link to={useViewState().pathWith(changes)}>{children}</Link>;
}

export const drawerOf = (to: DrawerLinkProps['to'], name: string): ViewChanges => ({
  operator: undefined,
  node: undefined,
  [to]: name,
});

export const DrawerLink = React.memo(function DrawerLink({ to, name }: DrawerLinkProps): React.ReactElement {
  return <ViewLink changes={drawerOf(to, name)}>{name}</ViewLink>;
});

/** A page of the console, its API proxy or a web address. Anything else stays text. */
export function UrlLink({
  url,
  children,
}: {
  url: string | undefined;
  children: React.ReactNode;
}): React.ReactElement {
  if (url?.startsWith('/k8s/')) return <Link to={url}>{children}</Link>;
  const href = url?.startsWith('/api/kubernetes/') ? url : webAddress(url);
  if (!href) return <>{children}</>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children} <ExternalLinkAltIcon />
    </a>
  );
}

/** The drawer where the object has one, and else the console's own page. */
export function ObjectLink({ resource }: { resource: ShownResource }): React.ReactElement {
  const { kind, name, isListed } = resource;
  if (isListed) return <DrawerLink to={kind === 'Node' ? 'node' : 'operator'} name={name} />;
  return <UrlLink url={consolePath(resource)}>{qualifiedName(resource)}</UrlLink>;
}

const RESOURCES_SHOWN = 8;

export function ResourceLinks({
  resources,
}: {
  resources: readonly ShownResource[];
}): React.ReactElement | null {
  const [shown, toggle] = useFirst(resources, RESOURCES_SHOWN);
  if (resources.length === 0) return null;
  return (
    <div className="update-status-plugin-row">
      {shown.map((resource) => (
        <span
          key={resourceKey(resource)}
          className="update-status-plugin-resource"
          data-test="resource"
          data-kind={resource.kind}
        >
          <span className="update-status-plugin-subtle">{resource.kind}</span>{' '}
          <ObjectLink resource={resource} />
        </span>
      ))}
      {toggle}
    </div>
  );
}
