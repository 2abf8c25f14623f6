// What each workflow and module held at the last push or pull. With that, a difference shows which side has changed.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { counted } from '../counted'
import { limits } from '../limits'
import { withoutPrivate } from '../workflow/export/private'
import type { WorkflowFile } from '../workflow/file'
import { readJson } from '../workflow/file-text'
import { hashOf } from '../workflow/hash'
import { readBytes, writeText } from './disk'
import { fromFault, unreadable } from './findings'
import { CliError, EXIT } from './outcome'

const RECORD_FILE = '.throughline-sync.json'

/** Fingerprints, by server and then by `workflow/KEY` or `module/NAME`. */
const recordSchema = z.record(z.string(), z.record(z.string(), z.string()))

export class SyncRecord {
  readonly #path: string
  readonly #servers: z.infer<typeof recordSchema>

  constructor(
    folder: string,
    readonly server: string,
  ) {
    this.#path = join(folder, RECORD_FILE)
    this.#servers = existsSync(this.#path) ? this.#read() : {}
  }

  get(id: string): string | undefined {
    return this.#servers[this.server]?.[id]
  }

  set(id: string, fingerprint: string): void {
    if (this.get(id) === fingerprint) return
    const entries = Object.entries({ ...this.#servers[this.server], [id]: fingerprint })
    this.#servers[this.server] = Object.fromEntries(entries.sort(([left], [right]) => (left < right ? -1 : 1)))
    writeText(this.#path, `${JSON.stringify(this.#servers, null, 2)}\n`)
  }

  #read(): z.infer<typeof recordSchema> {
    const reading = readJson(readBytes(this.#path, limits.workflowFileBytes))
    const record = reading.ok ? recordSchema.safeParse(reading.content).data : undefined
    if (record) return record
    const { message = 'It is not a record of pushes and pulls.', line } =
      (reading.ok ? undefined : reading.faults[0]) ?? {}
    throw unreadable([fromFault(this.#path, { message: `${message} Mend it, or delete it.`, line })])
  }
}

/** Unlike a version's hash it counts positions and notes, since those are somebody's work too. */
export function fingerprintOf(content: WorkflowFile | string): string {
  if (typeof content === 'string') return hashOf(content.replaceAll('\r\n', '\n'))
  return hashOf({ ...withoutPrivate(content), $schema: undefined })
}

export interface Transfer {
  /** `workflow/KEY` or `module/NAME`. */
  id: string
  path: string
}

/** Stops a push or a pull before it has written anything. */
export function conflictOver(conflicts: (Transfer & { cause: string })[], done: string, remedy: string): CliError {
  const message = `Nothing was ${done}, because of ${counted(conflicts.length, 'conflict')}. ${remedy}`
  const lines = conflicts.map(({ path, cause }) => `${path}: ${cause}`)
  return new CliError(EXIT.conflict, 'conflict', message, { conflicts }, lines)
}

export function listTransfers(items: (Transfer & { outcome: string })[]): string[] {
  return items.map(({ path, outcome }) => `${outcome.padEnd(10)}${path}`)
}
