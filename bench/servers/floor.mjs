// The floor: `POST /4` makes four durable commits of one small row each, and does nothing else.
import { join } from 'node:path'
import Database from 'better-sqlite3'
import pg from 'pg'
import { serveJson } from './serve-json.mjs'

const TABLE = 'CREATE TABLE IF NOT EXISTS commits (n INTEGER)'

async function onPostgres(connectionString) {
  const pool = new pg.Pool({ connectionString })
  await pool.query(TABLE)
  return (n) => pool.query({ name: 'commit', text: 'INSERT INTO commits VALUES ($1)', values: [n] })
}

function onSqlite(folder) {
  const connection = new Database(join(folder, 'floor.db'))
  connection.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${TABLE}`)
  const insert = connection.prepare('INSERT INTO commits VALUES (?)')
  return (n) => insert.run(n)
}

const { DATABASE_URL, FOLDER } = process.env
const commit = DATABASE_URL ? await onPostgres(DATABASE_URL) : onSqlite(FOLDER)

serveJson(async (commits, { n }) => {
  for (let made = 0; made < Number(commits); made++) await commit(n)
  return { output: n }
})
