// `check` fails if the migrations do not lead to prisma/schema.prisma. `write NAME` adds the one that is missing.
// It uses Prisma's WebAssembly schema engine, since the native one is a download that may be out of reach.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import * as schemaEngine from '@prisma/schema-engine-wasm/schema_engine_bg'
import pg from 'pg'
import { findPostgres, startCluster } from './steps/postgres.mjs'
import { SCHEMA, schemaFor } from './steps/schema.mjs'
import { fail } from './steps/shell.mjs'

const { builtins } = pg.types

async function loadSchemaEngine() {
  const bindings = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg')
  const binary = readFileSync(bindings.replace(/\.js$/, '.wasm'))
  const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': schemaEngine })
  schemaEngine.__wbg_set_wasm(instance.exports)
  instance.exports.__wbindgen_start?.()
}

/** The SQL that takes an empty database with these migrations to the schema, or null if it is there already. */
async function missingSql(dialect, factory, migrations) {
  const database = await factory.connect()
  for (const path of migrations) await database.executeScript(readFileSync(path, 'utf8'))
  factory.connect = async () => database

  const content = schemaFor(dialect)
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
  await database.dispose()
  return difference.exitCode === 0 ? null : difference.stdout
}

/** The schema engine reads catalogue columns of type "char", which Prisma's adapter does not know to be text. */
function readingCharAsText(pool) {
  const query = pool.query.bind(pool)
  pool.query = async (...call) => {
    const result = await query(...call)
    for (const field of result.fields ?? []) if (field.dataTypeID === builtins.CHAR) field.dataTypeID = builtins.TEXT
    return result
  }
  return pool
}

async function compare(dialect, factory, command, name) {
  const folder = join('prisma/migrations', dialect)
  mkdirSync(folder, { recursive: true })
  const migrations = readdirSync(folder).sort()
  const sql = await missingSql(
    dialect,
    factory,
    migrations.map((file) => join(folder, file)),
  )

  if (sql === null) {
    console.log(`The ${dialect} migrations match the schema.`)
  } else if (command === 'write') {
    const path = join(folder, `${String(migrations.length + 1).padStart(4, '0')}_${name}.sql`)
    writeFileSync(path, sql)
    console.log(`Wrote ${path}`)
  } else {
    console.error(`The ${dialect} migrations lack this. Add it with: npm run migrations:write NAME\n\n${sql}`)
    process.exitCode = 1
  }
}

const [command, name = 'change'] = process.argv.slice(2)
if (!findPostgres()) fail("This needs PostgreSQL's programs. Install them, or set POSTGRES_BIN to their folder.")
await loadSchemaEngine()
await compare('sqlite', new PrismaBetterSqlite3({ url: ':memory:' }), command, name)
const cluster = await startCluster()
const pool = readingCharAsText(new pg.Pool({ connectionString: cluster.url }).on('error', () => {}))
await compare('postgresql', new PrismaPg(pool, { disposeExternalPool: true }), command, name).finally(cluster.remove)
