// A child process of limits.test.ts: opens its argument and prints the refusal and the most memory that it used.
import { openDump } from '../open-dump';

void openDump(process.argv.slice(2))
  .then(
    () => 'accepted',
    (error: Error) => error.message,
  )
  .then((message) =>
    console.log(JSON.stringify({ message, megabytes: process.resourceUsage().maxRSS / 1024 })),
  );
