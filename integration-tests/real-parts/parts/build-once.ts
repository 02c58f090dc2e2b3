import { succeed } from './programs';

export default async function buildOnce() {
  await succeed('npm', ['run', 'build']);
}
