import type { JsonObject } from '@/lib/value'
import { updateNode } from '@/lib/workflow/edits'
import { useScope } from '../settings/scope'
import { useSession } from '../state/context'

/** Changes several settings of the panel's node in one edit. It finds the node by its id, since a fetch may come first. */
export function useReconfigure(): (change: (config: JsonObject) => JsonObject) => void {
  const session = useSession()
  const id = session.file.nodes[useScope().index]?.id
  return (change) =>
    session.edit((file) => {
      const index = file.nodes.findIndex((node) => node.id === id)
      const node = file.nodes[index]
      return node ? updateNode(file, index, { config: change(node.config) }) : file
    })
}
