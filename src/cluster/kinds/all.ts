// Every kind that is read. Each name is both a definition and the type of its objects.
// These files may export no other value, since index.ts takes each one for a kind.
export * from './add-ons';
export * from './alert';
export * from './api-server';
export * from './apps';
export * from './config';
export * from './core';
export * from './machines';
export * from './pod-disruption-budget';
