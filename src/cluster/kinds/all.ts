// Every kind that is read. A name is a definition, and where code needs it also the type of the kind's objects.
// These files may export no other value, since index.ts takes each one for a kind.
export * from './add-ons';
export * from './alert';
export * from './api-server';
export * from './apps';
export * from './config';
export * from './core';
export * from './machines';
export * from './network';
export * from './operators';
