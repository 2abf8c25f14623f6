// What stays on the server when a workflow leaves it: pins, which hold real replies, and credentials typed into an Action.
import { isCredentialName } from '../../nodes/call/credential-names'
import { isObject, type Json, type JsonObject } from '../../value'
import type { WorkflowFile, WorkflowNode } from '../file'
import { readAt, writeAt } from '../setting-path'

export const LEFT_OUT = '(left-out-of-the-export)'

type Path = [setting: string, ...name: string[]]

export function withoutPrivate<File extends WorkflowFile>(file: File): File {
  const nodes = file.nodes.map(({ pin: _, ...node }) => {
    let { config } = node
    for (const [path, text] of textsOf(node)) config = writeAt(config, path, hidden(path, text))
    return { ...node, config }
  })
  return { ...file, nodes }
}

/** Puts back what `withoutPrivate` took from `draft`. A credential returns only to a call that goes where it went. */
export function withPrivateOf<File extends WorkflowFile>(draft: WorkflowFile, file: File): File {
  const earlier = new Map(draft.nodes.map((node) => [node.id, node]))
  const nodes = file.nodes.map((node) => {
    const was = earlier.get(node.id)
    if (was?.kind !== node.kind) return node
    let { config } = node
    for (const [path, text] of destinationOf(was.config) === destinationOf(config) ? textsOf(was) : []) {
      if (readAt(config, path) === hidden(path, text)) config = writeAt(config, path, text)
    }
    const pin = node.pin ?? was.pin
    return { ...node, config, ...(pin && { pin }) }
  })
  return { ...file, nodes }
}

/** The settings of a node from which an export took a credential. */
export function leftOutOf(node: WorkflowNode): string[] {
  return textsOf(node).flatMap(([path, text]) => (text.includes(LEFT_OUT) ? path.join('.') : []))
}

function textsOf({ kind, config }: WorkflowNode): [Path, string][] {
  if (kind !== 'action') return []
  const named = ['headers', 'query', 'parameters'].flatMap((setting) => {
    const values = config[setting]
    return Object.entries(isObject(values) ? values : {}).map(([name, value]): [Path, Json] => [[setting, name], value])
  })
  const all: [Path, Json | undefined][] = [[['url'], config.url], ...named]
  return all.filter((entry): entry is [Path, string] => typeof entry[1] === 'string')
}

function hidden([, name]: Path, text: string): string {
  if (name !== undefined) return isCredential(name, text) ? LEFT_OUT : text
  return text
    .replace(/^(\s*https?:\/\/)([^/?#]+)@/i, (_all, scheme, login) => `${scheme}${hiddenLogin(login)}@`)
    .replace(/([?&])([^?=&#]+)=([^&#]*)/g, (all, mark, key, value) =>
      isCredential(key, value) ? `${mark}${key}=${LEFT_OUT}` : all,
    )
}

/** With no password, the user name is the key. */
function hiddenLogin(login: string): string {
  const [, user = '', colon = '', password = ''] = /^([^:]*)(:?)(.*)$/s.exec(login) ?? []
  if (!isCredential('password', password || user)) return login
  return password ? `${user}:${LEFT_OUT}` : LEFT_OUT + colon
}

/** One that an expression gives is not in the setting. */
function isCredential(name: string, value: string): boolean {
  return isCredentialName(name) && value !== '' && !value.includes('{{')
}

function destinationOf({ connection, url }: JsonObject): string {
  const address = typeof url === 'string' ? hidden(['url'], url) : ''
  return `${connection} ${/^\s*https?:\/\/[^/?#]*/i.exec(address)?.[0] ?? address}`
}
