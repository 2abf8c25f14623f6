import { useMemo } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { kinds } from '@/lib/nodes/registry'
import { boundaryFinder, levelOfExit, refuseConnection, refuseNode } from '@/lib/workflow/edit-rules'
import { nameOf, type WorkflowFile, type WorkflowNode } from '@/lib/workflow/file'
import type { Point } from '@/lib/workflow/shape'
import type { Choice } from './picker'
import { useSession } from './state/context'
import { type Exit, useCommands } from './state/use-commands'

/** What a port can lead to: a new node, or one that is there. */
export function useNextChoices(): (exit: Exit, at?: Point) => Choice[] {
  const session = useSession()
  const { add, connect } = useCommands()

  return useMemo(() => {
    function existing(file: WorkflowFile, exit: Exit): Choice[] {
      const boundaryOf = boundaryFinder(file.nodes)
      const candidates = file.nodes.filter(({ id }) => id !== exit.from && !boundaryOf({ ...exit, to: id }))
      const isStart = ({ kind }: WorkflowNode): boolean => kind === 'trigger'
      const [start, others] = [candidates.filter(isStart), candidates.filter((node) => !isStart(node))]
      // The Trigger is where a send-back usually goes, and where anything else seldom does.
      const ordered = exit.port === 'sent_back' ? [...start, ...others] : [...others, ...start]
      return ordered.map((node) => ({
        group: 'In this workflow',
        label: nameOf(node),
        detail: isStart(node) ? 'Back to the requester' : node.id,
        icon: <KindIcon kind={node.kind} className="size-5" />,
        get refusal() {
          return refuseConnection(file, { ...exit, to: node.id })
        },
        pick: () => connect({ ...exit, to: node.id }),
      }))
    }

    function fresh(exit: Exit, at?: Point): Choice[] {
      const level = levelOfExit(session.file, exit)
      const candidates = Object.entries(kinds).filter(([kind]) => kind !== 'trigger')
      return candidates.map(([kind, { title, description }]) => ({
        group: 'Add a node',
        label: `New ${title}`,
        keywords: description,
        icon: <KindIcon kind={kind} className="size-5" />,
        refusal: refuseNode(session.file, kind, level),
        pick: () => add(kind, { after: exit, at }),
      }))
    }

    return (exit, at) => (at ? fresh(exit, at) : [...existing(session.file, exit), ...fresh(exit)])
  }, [session, add, connect])
}
