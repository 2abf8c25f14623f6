import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './shell.mjs'

export const SCHEMA = 'prisma/schema.prisma'
export const DIALECTS = ['sqlite', 'postgresql']

/** The one schema, as it reads for a database. */
export function schemaFor(dialect) {
  return readFileSync(join(root, SCHEMA), 'utf8').replaceAll('sqlite"', `${dialect}"`)
}
