import { runtime } from '../runtime/current'

/** Open to anybody, and tells nothing but whether the database answers. */
export function isHealthy(): Promise<boolean> {
  return runtime().db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  )
}
