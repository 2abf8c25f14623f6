// Unsaved edits, kept in the browser so that they outlast the tab.
// Each tab writes a backup of its own, and holds a lock of the same name. The browser frees that lock however the tab
// ends, so a backup whose lock is free belongs to nobody, and the next tab to open the workflow takes it over.
import { v4 as uuid } from 'uuid'
import { z } from 'zod'
import { limits } from '@/lib/limits'
import { parseJson, writeJson } from '@/lib/value'
import { workflowFileSchema } from '@/lib/workflow/file'

const backupSchema = z.object({ file: workflowFileSchema, revision: z.number(), at: z.number() })

export type Backup = z.infer<typeof backupSchema>

/** This tab's backup of one person's edits to one workflow. */
export class BackupSlot {
  readonly #prefix: string
  readonly #name: string

  constructor(viewerId: string, workflowKey: string) {
    this.#prefix = `throughline:draft:${viewerId}:${workflowKey}:`
    this.#name = this.#prefix + uuid()
    void navigator.locks?.request(this.#name, () => new Promise(() => {})).catch(() => {})
  }

  /** Says whether it was kept. Storage may be full or switched off. */
  write(backup: Backup): boolean {
    return withStorage((storage) => storage.setItem(this.#name, writeJson(backup)) ?? true) ?? false
  }

  clear(): void {
    withStorage((storage) => storage.removeItem(this.#name))
  }

  /** Takes over the latest backup that a closed tab has left. Any others stay for the next visit. */
  async inherit(): Promise<Backup | undefined> {
    const names = withStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(this.#prefix))) ?? []
    const timeOf = new Map(names.map((name) => [name, read(name)?.at ?? 0]))
    for (const name of names.sort((one, other) => (timeOf.get(other) ?? 0) - (timeOf.get(one) ?? 0))) {
      const backup = await ifAbandoned(name, () => this.#take(name))
      if (backup) return backup
    }
    return undefined
  }

  #take(name: string): Backup | undefined {
    const backup = read(name)
    if (!backup) return undefined
    // In this order, since there may be no room for both.
    withStorage((storage) => storage.removeItem(name))
    this.write(backup)
    return backup
  }
}

/**
 * Without HTTPS there are no locks, and an open tab's backup is taken too. That loses nothing: both tabs then hold the
 * same edits, and the server refuses whichever save is stale.
 */
async function ifAbandoned<Result>(name: string, work: () => Result): Promise<Result | undefined> {
  if (!navigator.locks) return work()
  return navigator.locks.request(name, { ifAvailable: true }, (lock) => (lock ? work() : undefined))
}

function read(name: string): Backup | undefined {
  return withStorage((storage) => backupSchema.parse(parseJson(storage.getItem(name) ?? '', limits.valueDepth + 1)))
}

function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(localStorage)
  } catch {
    return undefined
  }
}
