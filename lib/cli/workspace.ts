// Workflows and modules on disk: a folder of workflow files, with `modules/NAME.ts` for each module.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, normalize } from 'node:path'
import { limits } from '../limits'
import { keySchema } from '../nodes/settings'
import type { Parts } from '../workflow/export/format'
import type { WorkflowFile } from '../workflow/file'
import { type LineFinder, lineFinderFor } from '../workflow/file-lines'
import { fileNameOf, readText, readWorkflowFile } from '../workflow/file-text'
import { onDisk, readBytes, statOf } from './disk'
import { type Finding, fromFault } from './findings'
import { usageError } from './outcome'

export interface LocalWorkflow {
  path: string
  file: WorkflowFile
  /** Of an export. */
  parts: Parts | undefined
  lineOf: LineFinder
}

export interface LocalModule {
  path: string
  code: string
}

export class Workspace {
  /** Why files that were named, or are needed, could not be read. */
  readonly faults: Finding[] = []
  readonly #readings = new Map<string, LocalWorkflow | Finding[]>()
  readonly #folders = new Map<string, string[]>()
  readonly #modules = new Map<string, LocalModule | undefined>()
  #named: LocalWorkflow[] = []

  /** A folder stands for the workflow files in it. */
  async open(paths: string[]): Promise<LocalWorkflow[]> {
    const files = paths.flatMap((path) => {
      if (!statOf(path).isDirectory()) return normalize(path)
      const inside = this.#workflowFilesIn(path)
      if (inside.length === 0) throw usageError(`${path}: There is no workflow file in this folder.`)
      return inside
    })
    const opened = await Promise.all([...new Set(files)].map((path) => this.#require(path)))
    this.#named = opened.filter((workflow) => workflow !== undefined)
    return this.#named
  }

  /** Beside its caller, or else among those that were named. */
  async findCalled(key: string, caller: LocalWorkflow): Promise<LocalWorkflow | undefined> {
    const beside = await this.findWorkflow(dirname(caller.path), key)
    return beside ?? this.#named.find(({ file, parts }) => file.key === key && !parts)
  }

  /** `KEY.json`, or else any file with that key. */
  async findWorkflow(folder: string, key: string): Promise<LocalWorkflow | undefined> {
    if (!keySchema.safeParse(key).success) return undefined
    const usual = join(folder, fileNameOf(key))
    const found = existsSync(usual) ? await this.#require(usual) : undefined
    if (found?.file.key === key) return found
    for (const path of this.#workflowFilesIn(folder)) {
      const reading = await this.#read(path)
      if ('file' in reading && reading.file.key === key) return reading
    }
    return undefined
  }

  findModule(folder: string, name: string): LocalModule | undefined {
    if (!keySchema.safeParse(name).success) return undefined
    const candidates = [modulePath(folder, name), join(folder, 'modules', `${name}.js`), join(folder, `${name}.ts`)]
    const path = candidates.find((candidate) => existsSync(candidate))
    if (path && !this.#modules.has(path)) this.#modules.set(path, this.#readModule(path))
    return path ? this.#modules.get(path) : undefined
  }

  #readModule(path: string): LocalModule | undefined {
    const reading = readText(readBytes(path, limits.workflowFileBytes))
    // Git may check a file out with either line end, which must not make it another module.
    if (reading.ok) return { path, code: reading.text.replaceAll('\r\n', '\n') }
    this.faults.push(...reading.faults.map((fault) => fromFault(path, fault)))
    return undefined
  }

  async #require(path: string): Promise<LocalWorkflow | undefined> {
    const reading = await this.#read(path)
    if ('file' in reading) return reading
    this.faults.push(...reading.filter((fault) => !this.faults.includes(fault)))
    return undefined
  }

  async #read(path: string): Promise<LocalWorkflow | Finding[]> {
    const known = this.#readings.get(path) ?? (await readLocal(path))
    this.#readings.set(path, known)
    return known
  }

  #workflowFilesIn(folder: string): string[] {
    const known = this.#folders.get(folder) ?? (existsSync(folder) ? listWorkflowFiles(folder) : [])
    this.#folders.set(folder, known)
    return known
  }
}

export function modulePath(folder: string, name: string): string {
  return join(folder, 'modules', `${name}.ts`)
}

async function readLocal(path: string): Promise<LocalWorkflow | Finding[]> {
  const arrayBuffer = async (): Promise<ArrayBuffer> => new Uint8Array(onDisk(path, () => readFileSync(path))).buffer
  const reading = await readWorkflowFile({ size: statOf(path).size, arrayBuffer })
  if (!reading.ok) return reading.faults.map((fault) => fromFault(path, fault))
  const { parts, ...file } = reading.file
  return { path, file, parts, lineOf: lineFinderFor(reading.text) }
}

/** Passes over what is plainly other JSON, such as a package.json. A file that does not parse may be a workflow. */
function listWorkflowFiles(folder: string): string[] {
  return onDisk(folder, () => readdirSync(folder))
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => /^[^.].*\.json$/i.test(basename(path)) && statOf(path).isFile())
    .filter((path) => statOf(path).size > limits.workflowFileBytes || mayBeWorkflow(path))
}

function mayBeWorkflow(path: string): boolean {
  const reading = readText(readBytes(path, limits.workflowFileBytes))
  if (!reading.ok) return true
  try {
    const content = JSON.parse(reading.text)
    return content?.format !== undefined || content?.nodes !== undefined
  } catch {
    return /"(format|nodes)"/.test(reading.text) || reading.text.trim() === ''
  }
}
