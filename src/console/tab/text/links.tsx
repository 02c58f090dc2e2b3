import { ExternalLinkAltIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import type { ShownResource } from '../../../assessment/shown-finding';
import { consolePath, webAddress } from '../../../cluster/console-paths';
import { qualifiedName, resourceKey } from '../../../cluster/resource';
import { useFirst } from '../sections';
import { drawerChanges, type DrawerKind, useViewState } from '../useViewState';

export const DrawerLink = React.memo(function DrawerLink({ to, name }: { to: DrawerKind; name: string }) {
  return <Link to={useViewState().pathWith(drawerChanges(to, name))}>{name}</Link>;
});

/** A page of the console, its API proxy or a web address. Anything else stays text. */
export function UrlLink({ url, children }: React.PropsWithChildren<{ url?: string }>): React.ReactElement {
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

/** A value after its faint label. */
export const labelled = (label: string, value: React.ReactNode): React.ReactElement => (
  <>
    <span className="update-status-plugin-subtle">{label}</span> {value}
  </>
);

const RESOURCES_SHOWN = 8;

export function ResourceLinks({ resources }: { resources: ShownResource[] }): React.ReactElement | null {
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
          {labelled(resource.kind, <ObjectLink resource={resource} />)}
        </span>
      ))}
      {toggle}
    </div>
  );
}
