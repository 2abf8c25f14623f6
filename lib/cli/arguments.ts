import { keySchema } from '../nodes/settings'
import type { WorkflowView } from '../server/services/workflows/views'
import { CliError, EXIT, usageError } from './outcome'
import type { Server } from './server'

export function isKey(text: string): boolean {
  return keySchema.safeParse(text).success
}

/** Keys and names go into paths, of URLs and of files. */
export function requireKey(text: string, what = 'the key of a workflow'): string {
  if (!isKey(text)) throw usageError(`"${text}" cannot be ${what}: that has only small letters, digits, "-" and "_".`)
  return text
}

export async function fetchWorkflow(server: Server, key: string): Promise<WorkflowView> {
  const found = await server.find<WorkflowView>(`/workflows/${requireKey(key)}`)
  if (!found) throw noSuchWorkflow(server, key)
  return found
}

export function noSuchWorkflow(server: Server, key: string): CliError {
  return new CliError(EXIT.failed, 'not_found', `There is no workflow "${key}" at ${server.url}.`)
}
