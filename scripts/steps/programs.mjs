import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** Debian keeps servers in a folder that is on root's PATH alone. */
const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']

/** The path of an installed program, or undefined. */
export function findProgram(name) {
  return FOLDERS.map((folder) => join(folder, name)).find(existsSync)
}
