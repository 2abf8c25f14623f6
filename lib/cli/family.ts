// Workflow files together with the sub-workflows and modules that lie beside them.
import { dirname } from 'node:path'
import { ExpressionError } from '../expression'
import { tryCompileModule } from '../workflow/catalog'
import { lineAt } from '../workflow/file-lines'
import { calledFirst, usesOf } from '../workflow/uses'
import { type Finding, fromFault } from './findings'
import type { LocalModule, LocalWorkflow, Workspace } from './workspace'

export interface Member extends LocalWorkflow {
  calls: Member[]
  /** By name, with those that they import. */
  modules: Map<string, LocalModule>
}

/** Each comes after those that it calls. What an export holds is not looked for. */
export async function familyOf(workspace: Workspace, named: LocalWorkflow[]): Promise<Member[]> {
  const members = new Map<string, Member>()
  const join = (workflow: LocalWorkflow): Member => {
    const member = members.get(workflow.path) ?? { ...workflow, calls: [], modules: modulesOf(workspace, workflow) }
    members.set(workflow.path, member)
    return member
  }
  named.forEach(join)
  for (const member of members.values()) {
    for (const key of usesOf(member.file).workflows.filter((called) => !member.parts?.workflows[called])) {
      const called = await workspace.findCalled(key, member)
      if (called) member.calls.push(join(called))
    }
  }
  return calledFirst(members.values(), ({ calls }) => calls)
}

function modulesOf(workspace: Workspace, { path, file, parts }: LocalWorkflow): Map<string, LocalModule> {
  const found = new Map<string, LocalModule>()
  const names = new Set(usesOf(file).modules.filter((name) => !parts || !Object.hasOwn(parts.modules, name)))
  for (const name of names) {
    const module = workspace.findModule(dirname(path), name)
    if (!module) continue
    found.set(name, module)
    const compiled = tryCompileModule(module.code)
    if ('imports' in compiled) for (const imported of compiled.imports) names.add(imported)
  }
  return found
}

export function faultsOfModules(family: Member[]): Finding[] {
  return [...new Set(family.flatMap(({ modules }) => [...modules.values()]))].flatMap(({ path, code }) => {
    const compiled = tryCompileModule(code)
    if (!(compiled instanceof ExpressionError)) return []
    const fault = { message: `It does not parse: ${compiled.message}`, line: lineAt(code, compiled.position ?? 0) }
    return { ...fromFault(path, fault), code: 'syntax' }
  })
}

/** Two files for one workflow would overwrite each other. An export is only a copy. */
export function repeatedKeys(workflows: LocalWorkflow[]): Finding[] {
  const sources = workflows.filter(({ parts }) => !parts)
  return sources.flatMap(({ path, file, lineOf }) => {
    const first = sources.find((other) => other.file.key === file.key)?.path
    return first === path
      ? []
      : fromFault(path, { message: `${first} has the key "${file.key}" too.`, line: lineOf('key') })
  })
}
