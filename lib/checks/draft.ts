// What the rules look at, worked out once for all of them.
import {
  compileScript,
  ExpressionError,
  findReferences,
  parseExpression,
  parseTemplate,
  type Reference,
} from '../expression'
import type { Formula, NodeKind } from '../nodes/kind'
import { kindOf } from '../nodes/registry'
import { nameOf, type WorkflowEdge, type WorkflowFile, type WorkflowNode } from '../workflow/file'
import { Graph } from '../workflow/graph'
import { checkAgainst, type Issue } from '../workflow/issues'

export interface DraftFormula extends Formula {
  node: string
  references: Reference[]
  syntaxError?: ExpressionError
}

/** A node whose kind is known and whose config is valid. */
export interface SoundNode<Config = unknown> {
  id: string
  kind: NodeKind<Config>
  config: Config
}

export class Draft {
  readonly graph: Graph
  readonly sound = new Map<string, SoundNode>()
  readonly configIssues = new Map<WorkflowNode, Issue[]>()
  readonly formulas: DraftFormula[] = []

  constructor(readonly file: WorkflowFile) {
    this.graph = new Graph(file)
    for (const node of file.nodes) {
      const kind = kindOf(node.kind)
      if (!kind) continue
      const config = checkAgainst(kind.config, node.config)
      if (!config.ok) {
        this.configIssues.set(node, config.issues)
        continue
      }
      this.sound.set(node.id, { id: node.id, kind, config: config.value })
      for (const formula of kind.formulas?.(config.value) ?? []) this.formulas.push(inspect(node.id, formula))
    }
  }

  nodesOf<Config>(kind: NodeKind<Config>): SoundNode<Config>[] {
    return [...this.sound.values()].filter((node): node is SoundNode<Config> => node.kind === kind)
  }

  /** A node's name in quotes, for messages. */
  quote(id: string): string {
    return `"${nameOf(this.graph.nodes.get(id) ?? { id })}"`
  }

  /** The sets of edges that one step of the node can take at once. */
  edgesTakenTogether(id: string): WorkflowEdge[][] {
    const node = this.sound.get(id)
    const several = node?.kind.leavesBySeveral?.(node.config)
    const groups = new Map<string | null, WorkflowEdge[]>()
    for (const edge of this.graph.outgoing(id)) {
      const group = several && edge.port !== 'default' && edge.port !== 'failure' ? null : edge.port
      if (!groups.get(group)?.push(edge)) groups.set(group, [edge])
    }
    return [...groups.values()]
  }
}

function inspect(node: string, formula: Formula): DraftFormula {
  try {
    if (formula.language === 'script') {
      compileScript(formula.source)
      return { ...formula, node, references: [] }
    }
    const parsed = formula.language === 'text' ? parseTemplate(formula.source) : parseExpression(formula.source)
    return { ...formula, node, references: findReferences(parsed) }
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    return { ...formula, node, references: [], syntaxError: error }
  }
}
