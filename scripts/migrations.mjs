// `check` fails if the migrations do not lead to prisma/schema.prisma. `write NAME` adds the one that is missing.
// It uses Prisma's WebAssembly schema engine, since the native one is a download that may be out of reach.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import * as schemaEngine from '@prisma/schema-engine-wasm/schema_engine_bg'

const SCHEMA = 'prisma/schema.prisma'
const FOLDER = 'prisma/migrations/sqlite'

async function loadSchemaEngine() {
  const bindings = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg')
  const binary = readFileSync(bindings.replace(/\.js$/, '.wasm'))
  const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': schemaEngine })
  schemaEngine.__wbg_set_wasm(instance.exports)
  instance.exports.__wbindgen_start?.()
}

/** The SQL that takes a database with these migrations to the schema, or null if it is there already. */
async function missingSql(migrations) {
  const factory = new PrismaBetterSqlite3({ url: ':memory:' })
  const database = await factory.connect()
  for (const name of migrations) await database.executeScript(readFileSync(join(FOLDER, name), 'utf8'))
  factory.connect = async () => database

  const content = readFileSync(SCHEMA, 'utf8')
  const files = [{ path: SCHEMA, content }]
  const adapter = bindMigrationAwareSqlAdapterFactory(factory)
  const engine = await schemaEngine.SchemaEngine.new({ datamodels: [[SCHEMA, content]] }, () => {}, adapter)
  const difference = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  return difference.exitCode === 0 ? null : difference.stdout
}

const [command, name = 'change'] = process.argv.slice(2)
mkdirSync(FOLDER, { recursive: true })
const migrations = readdirSync(FOLDER).sort()
await loadSchemaEngine()
const sql = await missingSql(migrations)

if (sql === null) {
  console.log('The migrations match the schema.')
} else if (command === 'write') {
  const path = join(FOLDER, `${String(migrations.length + 1).padStart(4, '0')}_${name}.sql`)
  writeFileSync(path, sql)
  console.log(`Wrote ${path}`)
} else {
  console.error(`The migrations lack this. Add it with: npm run migrations:write NAME\n\n${sql}`)
  process.exitCode = 1
}
