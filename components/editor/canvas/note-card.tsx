import { type Node, type NodeProps, NodeResizeControl } from '@xyflow/react'
import { type ReactNode, useEffect, useRef } from 'react'
import { SELECTED } from '@/components/canvas/node-card'
import { cn } from '@/components/ui/cn'
import { limits } from '@/lib/limits'
import { notesOf, SMALLEST_NOTE, updateNote } from '@/lib/workflow/notes'
import { useEditor, useSession } from '../state/context'
import { useOverlays } from '../state/overlays'

export type NoteNode = Node<{ text: string }, 'note'>

const TEXT = 'size-full p-3 wrap-anywhere whitespace-pre-wrap'

export function NoteCard({ id, data, selected }: NodeProps<NoteNode>): ReactNode {
  const session = useSession()
  const isEdited = useOverlays(({ editedNote }) => editedNote === id)
  return (
    <div
      className={cn(
        'group/note size-full rounded-xl border border-note-border bg-note shadow-xs',
        selected && SELECTED,
      )}
    >
      {isEdited ? (
        <NoteText noteKey={id} />
      ) : (
        <p
          className={cn(
            TEXT,
            'overflow-hidden mask-b-from-[calc(100%-0.75rem)]',
            !data.text && 'text-muted-foreground',
          )}
        >
          {data.text || 'Double-click to write'}
        </p>
      )}
      <NodeResizeControl
        minWidth={SMALLEST_NOTE.width}
        minHeight={SMALLEST_NOTE.height}
        autoScale={false}
        onResize={(_, { width, height }) =>
          session.edit((file) => updateNote(file, id, { size: { width, height } }), { topic: `resize ${id}` })
        }
        className={cn(
          'size-5 -translate-full border-0 bg-transparent opacity-0 group-hover/note:opacity-100',
          selected && 'opacity-100',
        )}
      >
        <svg aria-hidden viewBox="0 0 20 20" className="fill-none stroke-muted-foreground" strokeLinecap="round">
          <path d="M15 7l-8 8M15 12l-3 3" />
        </svg>
      </NodeResizeControl>
    </div>
  )
}

function NoteText({ noteKey }: { noteKey: string }): ReactNode {
  const session = useSession()
  // Straight from the draft: by way of React Flow it would come a moment late, and the caret would jump.
  const text = useEditor(({ history }) => notesOf(history.present.file, [noteKey])[0]?.text ?? '')
  const area = useRef<HTMLTextAreaElement>(null)
  const finish = (): void => useOverlays.setState({ editedNote: undefined })

  useEffect(() => {
    area.current?.focus({ preventScroll: true })
    area.current?.setSelectionRange(limits.commentLength, limits.commentLength)
  }, [])

  return (
    <textarea
      ref={area}
      aria-label="Note text"
      placeholder="Write a note"
      maxLength={limits.commentLength}
      value={text}
      onChange={({ target }) =>
        session.edit((file) => updateNote(file, noteKey, { text: target.value }), { topic: `write ${noteKey}` })
      }
      onBlur={() => document.hasFocus() && finish()}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return
        event.preventDefault()
        event.currentTarget.closest<HTMLElement>('.react-flow__node')?.focus()
      }}
      className={cn(
        TEXT,
        'nodrag nopan nowheel nokey block resize-none outline-none placeholder:text-muted-foreground',
      )}
    />
  )
}
