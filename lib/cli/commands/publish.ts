import { existsSync } from 'node:fs'
import type { Problem } from '../../checks'
import { counted } from '../../counted'
import type { ModuleView } from '../../server/services/modules'
import type { Publication, WorkflowView } from '../../server/services/workflows/views'
import { withPrivateOf } from '../../workflow/export/private'
import { hashWorkflow } from '../../workflow/hash'
import { calledFirst, usesOf } from '../../workflow/uses'
import { fetchWorkflow, isKey } from '../arguments'
import { familyOf, type Member, repeatedKeys } from '../family'
import { describe, type Finding, locate, type Place, unreadable } from '../findings'
import { CliError, EXIT, type Outcome } from '../outcome'
import { Server } from '../server'
import { conflictOver, fingerprintOf, type Transfer } from '../sync-record'
import { Workspace } from '../workspace'

interface Target {
  workflow: WorkflowView
  place: Place
}

interface Result {
  key: string
  /** Null if it was not published. */
  version: number | null
  hash: string | null
  isNew: boolean
  problems: Finding[]
  warnings: Finding[]
  /** The keys of the live workflows that still call another version of it. */
  outdatedCallers: string[]
}

export async function publish(named: string[], { note }: { note?: string }): Promise<Outcome> {
  const keys = named.filter((name) => isKey(name) && !existsSync(name))
  const files = await readFiles(named.filter((name) => !keys.includes(name)))
  const server = new Server()
  const targets = await findTargets(server, keys, files)
  const callsOf = ({ workflow }: Target): Target[] =>
    usesOf(workflow.draft).workflows.flatMap((key) => targets.get(key) ?? [])

  const results = new Map<Target, Result>()
  for (const target of calledFirst(targets.values(), callsOf)) {
    // Published now, it would freeze the version of that one which it was not meant for.
    const failed = callsOf(target).find((called) => results.get(called)?.version === null)
    const message = `It calls "${failed?.workflow.key}", which could not be published.`
    results.set(
      target,
      failed ? refused(target, [{ code: 'subworkflow', node: null, message }]) : await send(server, target, note),
    )
  }

  const published = new Set([...results.values()].filter(({ version }) => version !== null).map(({ key }) => key))
  const items = [...results.values()].map((result) => ({
    ...result,
    outdatedCallers: result.outdatedCallers.filter((key) => !published.has(key)),
  }))
  return {
    exit: published.size === items.length ? EXIT.ok : EXIT.failed,
    json: { items },
    lines: items.flatMap(linesOf),
  }
}

async function readFiles(paths: string[]): Promise<Member[]> {
  const workspace = new Workspace()
  const opened = await workspace.open(paths)
  const family = await familyOf(workspace, opened)
  const faults = [...workspace.faults, ...repeatedKeys(opened)]
  if (faults.length > 0) throw unreadable(faults)
  return family.filter(({ path }) => opened.some((workflow) => workflow.path === path))
}

/** Who names a file means what is in it, so the server's draft and modules must be the same. */
async function findTargets(server: Server, keys: string[], files: Member[]): Promise<Map<string, Target>> {
  const targets = new Map<string, Target>()
  for (const key of keys) targets.set(key, { workflow: await fetchWorkflow(server, key), place: { path: key } })

  const differing = new Map<string, Transfer>()
  for (const place of files) {
    const { path, file, modules } = place
    const workflow = await server.find<WorkflowView>(`/workflows/${file.key}`)
    const isSame = workflow && hashWorkflow(workflow.draft) === hashWorkflow(withPrivateOf(workflow.draft, file))
    if (isSame) targets.set(file.key, { workflow, place })
    else differing.set(path, { id: `workflow/${file.key}`, path })
    for (const [name, module] of modules) {
      const there = await server.find<ModuleView>(`/modules/${name}`)
      if (there && fingerprintOf(there.code) === fingerprintOf(module.code)) continue
      differing.set(module.path, { id: `module/${name}`, path: module.path })
    }
  }
  const conflicts = [...differing.values()].map((item) => ({
    ...item,
    cause: 'The server does not have this content.',
  }))
  if (conflicts.length > 0) throw conflictOver(conflicts, 'published', 'Push or pull first.')
  return targets
}

async function send(server: Server, target: Target, note: string | undefined): Promise<Result> {
  const { key, revision } = target.workflow
  try {
    const done = await server.send<Publication>('POST', `/workflows/${key}/publish`, { note, revision })
    const { version, hash, isNew } = done
    const warnings = done.warnings.map((warning) => locate(target.place, warning))
    const outdatedCallers = done.outdatedCallers.map(({ workflow }) => workflow)
    return { key, version, hash, isNew, problems: [], warnings, outdatedCallers }
  } catch (error) {
    if (!(error instanceof CliError) || error.exit === EXIT.server) throw error
    const { problems } = error.details as { problems?: Problem[] }
    return refused(target, problems ?? [{ code: error.code, node: null, message: error.message }])
  }
}

function refused({ workflow: { key }, place }: Target, found: Problem[]): Result {
  const problems = found.map((problem) => locate(place, problem))
  return { key, version: null, hash: null, isNew: false, problems, warnings: [], outdatedCallers: [] }
}

function linesOf({ key, version, isNew, problems, warnings, outdatedCallers }: Result): string[] {
  if (version === null) {
    return [
      ...problems.map((problem) => describe('error', problem)),
      `${key} was not published: ${counted(problems.length, 'problem')}.`,
    ]
  }
  return [
    ...warnings.map((warning) => describe('warning', warning)),
    isNew
      ? `${key} is live as version ${version}.`
      : `${key} is live as version ${version}, which had this content already.`,
    ...outdatedCallers.map((caller) => `${caller} calls another version of it, until that is published again.`),
  ]
}
