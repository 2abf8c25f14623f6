// The searchable lists that open on the canvas itself.
import { useMemo } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { portLabel } from '@/components/canvas/node-card'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { kinds, portsOf } from '@/lib/nodes/registry'
import { edgeOf, isLoose, refuseKindOnEdge } from '@/lib/workflow/edge-edits'
import { refuseInsertion, refuseNode } from '@/lib/workflow/edit-rules'
import { indexesOf } from '@/lib/workflow/edits'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { boxesOf } from '@/lib/workflow/placement'
import { type Box, contains, middleOf, type Point } from '@/lib/workflow/shape'
import { kindGroups } from '../kinds'
import { useNextChoices } from '../next-choices'
import type { Choice } from '../picker'
import { useSession } from '../state/context'
import { type FloatingList, showOverlay } from '../state/overlays'
import { useCommands } from '../state/use-commands'
import { useView } from '../state/use-view'

interface Lists {
  /** Adds a node at a point, or else after the selected one. */
  toAdd(at?: Point): void
  toInsert(edgeKey: string, at?: Point): void
  /** Asks for the port, if the node has several, and then for where it leads. */
  toConnect(index: number): void
}

function kindChoices(refuse: (kind: string) => string | undefined, pick: (kind: string) => void): Choice[] {
  return kindGroups.flatMap(({ title, names }) =>
    names.map((kind) => ({
      group: title,
      label: kinds[kind].title,
      keywords: kinds[kind].description,
      icon: <KindIcon kind={kind} className="size-5" />,
      refusal: refuse(kind),
      pick: () => pick(kind),
    })),
  )
}

export function useLists(): Lists {
  const session = useSession()
  const commands = useCommands()
  const nextChoices = useNextChoices()
  const view = useView()

  return useMemo(() => {
    /** On the node's bottom edge, `across` of the way from the left, if that is in view. */
    function under(index: number | undefined, across = 0.5): Point {
      const box: Box | undefined = boxesOf(session.file)[index ?? -1]
      const point = box && { x: box.x + box.width * across, y: box.y + box.height }
      return point && contains(view.seen(), point) ? point : middleOf(view.seen())
    }

    function show(label: string, placeholder: string, at: Point, choices: Choice[], side?: FloatingList['side']): void {
      const usableFirst = choices.toSorted((one, other) => Number(!!one.refusal) - Number(!!other.refusal))
      const grouped = usableFirst.map((choice) => (choice.refusal ? { ...choice, group: 'Not possible here' } : choice))
      showOverlay({ list: { label, placeholder, at, side, choices: () => grouped } })
    }

    return {
      toAdd(at) {
        const { file, selection } = session
        const choices = kindChoices(
          (kind) => refuseNode(file, kind),
          (kind) => (at ? commands.add(kind, { at }) : commands.append(kind)),
        )
        show('New node', 'Search for a node to add', at ?? under(indexesOf(file, selection.nodes)[0]), choices)
      },
      toInsert(edgeKey, at) {
        const { file } = session
        const edge = edgeOf(file, edgeKey)
        if (!edge) return
        const loose = file.nodes.flatMap((node, index) => {
          if (!isLoose(file, index) || refuseInsertion(file, index, edge)) return []
          return {
            group: 'Not connected yet',
            label: nameOf(node),
            detail: node.id,
            icon: <KindIcon kind={node.kind} className="size-5" />,
            pick: () => commands.insert(index, edge),
          }
        })
        const fresh = kindChoices(
          (kind) => refuseKindOnEdge(file, kind, edge),
          (kind) => commands.insert(kind, edge),
        )
        const source = file.nodes.findIndex(({ id }) => id === edge.from)
        // Beside the edge, which stays in sight.
        show('Node to insert', 'What goes in between?', at ?? under(source, 1), [...fresh, ...loose], 'right')
      },
      toConnect(index) {
        const node = session.file.nodes[index] as WorkflowNode
        const ports = portsOf(node)
        const askForTarget = (port: string): void =>
          showOverlay({
            list: {
              label: 'Next node',
              placeholder: 'What comes next?',
              at: under(index),
              choices: () => nextChoices({ from: node.id, port }),
            },
          })
        if (ports.length === 1) return askForTarget(ports[0] as string)
        const choices = ports.map((port) => ({
          group: `Ports of ${nameOf(node)}`,
          label: portLabel(port),
          detail: port === FAILURE_PORT ? 'When the step fails' : undefined,
          pick: () => askForTarget(port),
        }))
        show('Port', 'From which port?', under(index), choices)
      },
    }
  }, [session, commands, nextChoices, view])
}
