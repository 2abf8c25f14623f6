import { type ReactNode, useRef } from 'react'
import { CodeEditor, type CodeHandle, useMonaco } from '@/components/editor/code/code-editor'
import { Card } from '@/components/ui/card'
import { Spinner } from '@/components/ui/spinner'
import { Textarea } from '@/components/ui/textarea'
import { useCatalog } from '@/lib/queries/workflow-editor'
import { emptyCatalog } from '@/lib/workflow/catalog'

export function ModuleCode({ code, onChange }: { code: string; onChange(code: string): void }): ReactNode {
  const monaco = useMonaco()
  const { data: { modules } = emptyCatalog, isPending } = useCatalog()
  const handle = useRef<CodeHandle>(null)

  if (monaco === 'unavailable') {
    return (
      <Textarea
        aria-label="Code"
        rows={24}
        spellCheck={false}
        className="font-mono text-xs"
        value={code}
        onChange={({ target }) => onChange(target.value)}
      />
    )
  }
  return (
    <Card className="relative grid h-[max(20rem,100dvh-15rem)] place-items-center focus-within:border-ring">
      {monaco && !isPending ? (
        <CodeEditor label="Code" {...{ monaco, code, modules, handle, onChange }} />
      ) : (
        <Spinner label="Loading the code editor" />
      )}
    </Card>
  )
}
