import { Title } from '@patternfly/react-core';
import * as React from 'react';

interface SectionProps {
  title: string;
  level?: 'h2' | 'h3';
  testId?: string;
  children: React.ReactNode;
}

export function Section({ title, level = 'h2', testId, children }: SectionProps): React.ReactElement {
  return (
    <section className="update-status-plugin-stack update-status-plugin-stack--tight" data-test={testId}>
      <Title headingLevel={level} size={level === 'h2' ? 'lg' : 'md'}>
        {title}
      </Title>
      {children}
    </section>
  );
}
