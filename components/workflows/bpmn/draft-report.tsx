import { ArrowRight, StickyNote } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs'
import type { Tone } from '@/components/ui/tone'
import type { BpmnDraft, ImportedElement } from '@/lib/bpmn'
import { counted } from '@/lib/counted'
import { limits } from '@/lib/limits'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'

/** There are as many of these as of all the rest, and they hold no surprise. */
const LINES = ['Sequence flow', 'Association']

interface Part {
  title: string
  tone: Tone
  rows: ReactNode[]
  whenEmpty: string
}

export function DraftReport({ draft, warnings }: { draft: BpmnDraft; warnings: string[] }): ReactNode {
  const { file, elements, problems } = draft
  const nodes = new Map<string | null, WorkflowNode>(file.nodes.map((node) => [node.id, node]))
  const rowOf = (element: ImportedElement): ReactNode => <ElementRow element={element} node={nodes.get(element.node)} />
  const messages = new Map<string | null, string[]>([null, ...nodes.keys()].map((id) => [id, []]))
  for (const { node, code, message } of problems) if (code !== 'todo') messages.get(node)?.push(message)
  const open = [...messages]
    .map(([id, others]) => ({ id, node: nodes.get(id), texts: [...(nodes.get(id)?.todo ?? []), ...others] }))
    .filter(({ texts }) => texts.length > 0)

  const parts: Part[] = [
    {
      title: 'Becomes',
      tone: 'neutral',
      rows: elements.filter(({ fate, type }) => fate !== 'unmatched' && !LINES.includes(type)).map(rowOf),
      whenEmpty: 'Nothing in this process has a counterpart.',
    },
    {
      title: 'Left to do',
      tone: 'warning',
      rows: open.map(({ id, node, texts }) => <OpenRow key={id} node={node} texts={texts} />),
      whenEmpty: 'Nothing. The draft can be published as it is.',
    },
    {
      title: 'No counterpart',
      tone: 'danger',
      rows: elements.filter(({ fate }) => fate === 'unmatched').map(rowOf),
      whenEmpty: 'Everything in this process has a counterpart.',
    },
    ...(warnings.length > 0 ? [{ title: 'The file', tone: 'neutral' as const, rows: warnings, whenEmpty: '' }] : []),
  ]

  return (
    <section aria-label="In the file" className="wrap-anywhere grid grid-cols-1 gap-1">
      <h3 className="font-medium">{file.name}</h3>
      <p className="text-muted-foreground">
        {counted(file.nodes.length, 'node')} and {counted(file.edges.length, 'edge')}, arranged as in the diagram and
        flowing downwards. What is left to do, or has no counterpart, is marked on the canvas.
      </p>
      <Tabs defaultValue="0">
        <TabsList>
          {parts.map(({ title, tone, rows }, place) => (
            <TabsTrigger key={title} value={String(place)}>
              {title} <Badge tone={rows.length > 0 ? tone : 'neutral'}>{rows.length}</Badge>
            </TabsTrigger>
          ))}
        </TabsList>
        {parts.map((part, place) => (
          <TabsContent key={part.title} value={String(place)} className="h-[min(22rem,45dvh)] overflow-y-auto">
            <Rows key={file.key} {...part} />
          </TabsContent>
        ))}
      </Tabs>
    </section>
  )
}

function Rows({ rows, whenEmpty }: Part): ReactNode {
  const [count, setCount] = useState<number>(limits.bpmn.rowsAtOnce)
  if (rows.length === 0) return <p className="grid h-full place-items-center text-muted-foreground">{whenEmpty}</p>
  return (
    <>
      <ul className="divide-y">
        {[...rows.slice(0, count).entries()].map(([place, row]) => (
          <li key={place} className="py-2 pr-2">
            {row}
          </li>
        ))}
      </ul>
      {rows.length > count && (
        <Button size="sm" onClick={() => setCount(rows.length)}>
          Show all {rows.length.toLocaleString('en')}
        </Button>
      )}
    </>
  )
}

function ElementRow({ element, node }: { element: ImportedElement; node: WorkflowNode | undefined }): ReactNode {
  const { name, type, line, fate, becomes } = element
  const isNote = fate === 'noted' || becomes === 'A note'
  return (
    <div className="grid grid-cols-[minmax(0,3fr)_auto_minmax(0,2fr)] items-center gap-3">
      <div>
        <p className="font-medium">{name || type}</p>
        <p className="text-xs text-muted-foreground">
          {[name && type, line && `line ${line}`].filter(Boolean).join(', ')}
        </p>
      </div>
      <ArrowRight aria-label="becomes" className="size-3.5 text-muted-foreground" />
      <p className="flex items-center gap-2">
        {isNote ? (
          <span className="grid size-6 shrink-0 place-items-center rounded-md border border-note-border bg-note">
            <StickyNote aria-hidden className="size-3.5 text-muted-foreground" />
          </span>
        ) : (
          <KindIcon kind={node?.kind ?? 'subworkflow'} />
        )}
        {becomes}
      </p>
    </div>
  )
}

function OpenRow({ node, texts }: { node: WorkflowNode | undefined; texts: string[] }): ReactNode {
  return (
    <div className="flex gap-2.5">
      <KindIcon kind={node?.kind ?? 'subworkflow'} />
      <div className="grid min-w-0 gap-0.5">
        <p className="font-medium leading-6">{node ? nameOf(node) : 'The workflow'}</p>
        {texts.map((text) => (
          <p key={text} className="text-muted-foreground">
            {text}
          </p>
        ))}
      </div>
    </div>
  )
}
