import { counted } from '../../counted'
import { ExpressionError } from '../../expression'
import { type CallableWorkflow, tryCompileModule } from '../../workflow/catalog'
import { NO_PARTS } from '../../workflow/export/format'
import { unpack } from '../../workflow/export/pack'
import type { WorkflowFile } from '../../workflow/file'
import { familyOf, faultsOfModules, type Member } from '../family'
import { describe, type Finding, fromFault, locate, type Place } from '../findings'
import { type AtHand, checkOffline, unknownWorkflow } from '../offline-check'
import { EXIT, type Outcome } from '../outcome'
import { Workspace } from '../workspace'

type Findings = Record<'problems' | 'warnings' | 'unchecked', Finding[]>

export async function check(paths: string[]): Promise<Outcome> {
  const workspace = new Workspace()
  const family = await familyOf(workspace, await workspace.open(paths))
  const found: Findings = { problems: [...workspace.faults, ...faultsOfModules(family)], warnings: [], unchecked: [] }
  const checked = new Map<Member, CallableWorkflow>()
  for (const member of family) {
    const workflows = member.calls.map((called) => [called.file.key, checked.get(called) ?? inCircleWith(member.file)])
    checked.set(member, checkMember(member, Object.fromEntries(workflows), found))
  }

  const { problems, warnings, unchecked } = found
  const files = [...new Set([...family.map(({ path }) => path), ...workspace.faults.map(({ file }) => file)])]
  return {
    exit: problems.length > 0 ? EXIT.failed : EXIT.ok,
    json: { files, ...found },
    lines: [
      ...problems.map((finding) => describe('error', finding)),
      ...warnings.map((finding) => describe('warning', finding)),
      ...unchecked.map((finding) => describe('not checked', finding)),
      `Checked ${counted(files.length, 'file')}: ${counted(problems.length, 'problem')}, ${counted(warnings.length, 'warning')}.`,
    ],
  }
}

/** Those that are called come first, so one that has not been checked yet calls back. */
function inCircleWith(caller: WorkflowFile): CallableWorkflow {
  return unknownWorkflow('', [caller.key])
}

function checkMember(member: Member, beside: AtHand['workflows'], found: Findings): CallableWorkflow {
  const { path, lineOf, parts = NO_PARTS } = member
  function checkAt(place: Place & { file: WorkflowFile }, atHand: Partial<AtHand>): CallableWorkflow {
    const report = checkOffline(place.file, { ...atHand, connections: parts.connections })
    for (const kind of ['problems', 'warnings', 'unchecked'] as const) {
      found[kind].push(...report[kind].map((problem) => locate(place, problem)))
    }
    return report.callable
  }

  for (const [name, code] of Object.entries(parts.modules)) {
    const compiled = tryCompileModule(code)
    if (!(compiled instanceof ExpressionError)) continue
    const message = `The module "${name}" does not parse: ${compiled.message}`
    found.problems.push({ ...fromFault(path, { message, line: lineOf(`parts.modules.${name}`) }), code: 'syntax' })
  }
  const held: AtHand['workflows'] = {}
  for (const { label, file, calls, modules, operations } of unpack(parts)) {
    const workflows = Object.entries(calls).map(([key, at]) => [
      key,
      Object.hasOwn(held, at) ? held[at] : inCircleWith(file),
    ])
    const place = { path, file, lineOf: (inner: string) => lineOf(`parts.workflows.${label}.${inner}`) }
    held[label] = checkAt(place, { workflows: Object.fromEntries(workflows), modules, operations })
  }
  const modules = Object.fromEntries([...member.modules].map(([name, { code }]) => [name, code]))
  return checkAt(member, {
    workflows: { ...beside, ...held },
    modules: { ...modules, ...parts.modules },
    operations: parts.operations,
  })
}
