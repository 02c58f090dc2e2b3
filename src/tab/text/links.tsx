import { ExternalLinkAltIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { consolePath, webAddress } from '../../cluster/console-paths';
import type { Resource } from '../../cluster/resource';
import type { Update } from '../../update/update';
import { useViewState } from '../useViewState';

interface DrawerLinkProps {
  to: 'operator' | 'node';
  name: string;
}

/** Opens the drawer by URL, so that the link can be shared. */
export const DrawerLink = React.memo(function DrawerLink({ to, name }: DrawerLinkProps): React.ReactElement {
  const path = useViewState().pathWith({ operator: undefined, node: undefined, [to]: name });
  return <Link to={path}>{name}</Link>;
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
export function ResourceLink({
  resource,
  update,
}: {
  resource: Resource;
  update: Update;
}): React.ReactElement {
  const { kind, name, namespace } = resource;
  const isAmong = (rows: readonly { name: string }[]): boolean => rows.some((row) => row.name === name);
  let link = <UrlLink url={consolePath(resource)}>{namespace ? `${namespace}/${name}` : name}</UrlLink>;
  if (kind === 'ClusterOperator' && isAmong(update.operators))
    link = <DrawerLink to="operator" name={name} />;
  if (kind === 'Node' && isAmong(update.nodes)) link = <DrawerLink to="node" name={name} />;
  return (
    <span className="update-status-plugin-resource" data-test="resource" data-kind={kind}>
      <span className="update-status-plugin-subtle">{kind}</span> {link}
    </span>
  );
}
