import * as v from 'valibot';

interface Stored<T> {
  /** Undefined if there is none, or if it does not fit the schema. */
  read: () => T | undefined;
  write: (value: T | undefined) => void;
}

/** A small value that this browser keeps. It is a stored format: every later release must still read it. */
export function stored<T>(name: string, schema: v.GenericSchema<unknown, T>): Stored<T> {
  const key = `update-status-plugin/${name}`;
  const saved = v.pipe(v.string(), v.parseJson(), schema);
  return {
    read() {
      const result = v.safeParse(saved, localStorage.getItem(key));
      return result.success ? result.output : undefined;
    },
    write(value) {
      try {
        if (value === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch (error) {
        // The storage is shared with the console, and may be full.
        console.error(`Update Status could not keep ${name} in the browser.`, error);
      }
    },
  };
}
