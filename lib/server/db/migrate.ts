import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import { StartupError } from '../startup-error'

/** Applies the migrations that the database lacks, each whole or not at all. `user_version` counts those it has. */
export function migrate(connection: Database, folder: string): void {
  const migrations = readdirSync(folder).sort()
  const applied = connection.pragma('user_version', { simple: true }) as number
  refuseNewerData(applied, migrations)

  // To change a table, SQLite rebuilds it, and dropping the old one would delete its children.
  // This setting has no effect inside a transaction.
  connection.pragma('foreign_keys = OFF')
  const apply = connection.transaction((name: string, version: number) => {
    connection.exec(readFileSync(join(folder, name), 'utf8'))
    const broken = connection.pragma('foreign_key_check') as unknown[]
    if (broken.length > 0) throw new StartupError(`Migration ${name} would orphan rows, so it was not applied.`)
    connection.pragma(`user_version = ${version}`)
  })
  for (const [index, name] of migrations.entries()) if (index >= applied) apply.immediate(name, index + 1)
  connection.pragma('foreign_keys = ON')
}

export function refuseNewerData(applied: number, migrations: string[]): void {
  if (applied <= migrations.length) return
  throw new StartupError('This data was written by a newer Throughline. Upgrade the program to open it.')
}
