// The master key in the data folder, where THROUGHLINE_SECRET is not set.
import { createHmac, randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SHORTEST_KEY } from '../config'
import { unwritable } from '../db/data-folder'
import { moveIntoFreePlace, moveIntoPlace, OWNER_ONLY } from '../db/whole-files'
import { StartupError } from '../startup-error'

const KEY_ID_BYTES = 4

export function newSecret(): string {
  return randomBytes(32).toString('base64url')
}

/** What the database holds of its key. */
export function fingerprintOf(secret: string): string {
  return createHmac('sha256', secret).update('fingerprint').digest('base64url')
}

/** For people to tell keys apart by. */
export function keyIdOf(fingerprint: string): string {
  return Buffer.from(fingerprint, 'base64url').toString('hex', 0, KEY_ID_BYTES)
}

export function keyFileIn(folder: string): string {
  return join(folder, 'master.key')
}

export function retiredKeyFileIn(folder: string, fingerprint: string): string {
  return `${keyFileIn(folder)}.${keyIdOf(fingerprint)}`
}

export function readKeyFile(path: string): string {
  const secret = textOf(path)
  if (secret.length >= SHORTEST_KEY) return secret
  const fault = secret === '' ? 'is empty' : 'is too short'
  throw new StartupError(
    `${path} ${fault}: a master key has at least ${SHORTEST_KEY} characters. Put the key in it, or delete the file.`,
  )
}

export function ownKeyIn(folder: string): string | undefined {
  const path = keyFileIn(folder)
  return existsSync(path) ? readKeyFile(path) : undefined
}

/** A key that is not in use, but is still in the folder, is not lost. */
export function findKeyFile(folder: string, fingerprint: string): string | undefined {
  const paths = [retiredKeyFileIn(folder, fingerprint), keyFileIn(folder), nextKeyFileIn(folder)]
  return paths.find((path) => holdsKey(path, fingerprint))
}

/** Gives the folder's key, which is new unless it had one. A process that started at the same time may be first. */
export function ensureKeyFile(folder: string): string {
  const path = keyFileIn(folder)
  if (!existsSync(path)) writeKeyFile(folder, newSecret(), (draft) => moveIntoFreePlace(draft, path))
  return readKeyFile(path)
}

/** For a folder with no key. It gets this one only if `commit`, which puts the data under it, works. */
export async function commitWithFirstKey(folder: string, secret: string, commit: () => Promise<void>): Promise<void> {
  const hadFolder = existsSync(folder)
  prepareNextKey(folder, secret)
  try {
    await commit()
  } catch (error) {
    rmSync(nextKeyFileIn(folder))
    if (!hadFolder) rmdirSync(folder)
    throw error
  }
  promoteNextKey(folder, fingerprintOf(secret))
}

/** The next key is on the disk before the database depends on it, and takes the old one's place only afterwards. */
export function prepareNextKey(folder: string, secret: string): void {
  writeKeyFile(folder, secret, (draft) => moveIntoPlace(draft, nextKeyFileIn(folder)))
}

/** Does nothing unless the prepared key has this fingerprint. The old key is kept, since earlier backups need it. */
export function promoteNextKey(folder: string, fingerprint: string): void {
  if (!holdsKey(nextKeyFileIn(folder), fingerprint)) return
  const next = readKeyFile(nextKeyFileIn(folder))
  const old = ownKeyIn(folder)
  if (old) writeKeyFile(folder, old, (draft) => moveIntoPlace(draft, retiredKeyFileIn(folder, fingerprintOf(old))))
  writeKeyFile(folder, next, (draft) => moveIntoPlace(draft, keyFileIn(folder)))
  rmSync(nextKeyFileIn(folder), { force: true })
}

function holdsKey(path: string, fingerprint: string): boolean {
  return existsSync(path) && fingerprintOf(textOf(path)) === fingerprint
}

function textOf(keyFile: string): string {
  try {
    return readFileSync(keyFile, 'utf8').trim()
  } catch (error) {
    throw new StartupError(`Cannot read the master key ${keyFile} (${(error as NodeJS.ErrnoException).code}).`)
  }
}

function nextKeyFileIn(folder: string): string {
  return `${keyFileIn(folder)}.next`
}

function writeKeyFile(folder: string, secret: string, place: (draft: string) => void): void {
  const draft = `${keyFileIn(folder)}.draft-${process.pid}`
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(draft, secret, { mode: OWNER_ONLY })
    place(draft)
  } catch (error) {
    throw unwritable(folder, error)
  } finally {
    if (existsSync(draft)) rmSync(draft)
  }
}
