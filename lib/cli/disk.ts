import { mkdirSync, readFileSync, renameSync, type Stats, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { formatBytes } from '../value'
import { fromFault, unreadable } from './findings'
import { CliError, EXIT } from './outcome'

const causes: Record<string, string> = {
  ENOENT: 'There is no such file',
  ENOTDIR: 'A part of this path is not a folder',
  EISDIR: 'It is a folder',
  EACCES: 'Permission is denied',
}

export function onDisk<Value>(path: string, work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new CliError(EXIT.usage, 'no_file', `${path}: ${causes[code ?? ''] ?? message}.`)
  }
}

export function statOf(path: string): Stats {
  return onDisk(path, () => statSync(path))
}

export function readBytes(path: string, maxBytes: number): Uint8Array<ArrayBuffer> {
  if (statOf(path).size > maxBytes) {
    throw unreadable([fromFault(path, { message: `It is larger than ${formatBytes(maxBytes)}.` })])
  }
  return onDisk(path, () => readFileSync(path))
}

/** Whole or not at all. */
export function writeText(path: string, text: string): void {
  onDisk(path, () => {
    const unfinished = `${path}.${process.pid}.tmp`
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(unfinished, text)
    renameSync(unfinished, path)
  })
}
